package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.TableNames;
import dev.millrace.compiler.sql.Token;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlNode;

/**
 * The {@code late} key of a {@code sql} view, which goes by the operators that Flink plans for it.
 */
final class QueryLateness {
  private static final String PER_WINDOW = "(Global|Group)?Window(Aggregate|Join|Rank|Deduplicate)";
  private static final String IN_TIME_ORDER =
      "IntervalJoin|TemporalJoin|OverAggregate|Match|TemporalSort|FirstRow";

  private final Flow flow;
  private final Text source;
  private final List<Token> tokens;
  private final Set<String> words;

  QueryLateness(Flow flow, Text source, List<Token> tokens) {
    this.flow = flow;
    this.source = source;
    this.tokens = tokens;
    this.words = tokens.stream().filter(Token::isName).map(Token::name).collect(Collectors.toSet());
  }

  /**
   * Puts a screen before each input whose late rows the query would lose, and tells if it could
   * lose any.
   *
   * @param operators those that the query adds to its inputs'
   * @param tables the code for each input, which this changes
   */
  boolean screen(
      List<String> operators,
      SqlNode query,
      Map<String, LoweredRelation> inputs,
      Map<String, Code> tables) {
    Map<String, LoweredRelation> unscreened = new HashMap<>(inputs);
    boolean perWindow = operators.stream().anyMatch(operator -> operator.matches(PER_WINDOW));
    boolean inTimeOrder = operators.stream().anyMatch(operator -> operator.matches(IN_TIME_ORDER));
    if (!perWindow && !inTimeOrder) {
      return false;
    }
    Set<List<Duration>> grids =
        Nodes.all(query, SqlCall.class).stream()
            .flatMap(call -> gridOf(call).stream())
            .collect(Collectors.toSet());
    for (int index : TableNames.in(tokens)) {
      LoweredRelation input = unscreened.remove(tokens.get(index).name());
      boolean isVersioned =
          index + 1 < tokens.size() && tokens.get(index + 1).upper().equals("FOR");
      if (input == null || isVersioned) {
        continue;
      }
      Scope scope = input.scope();
      if (index > 2
          && tokens.subList(index - 3, index).stream()
              .map(Token::upper)
              .collect(joining(" "))
              .equals("SESSION ( TABLE")) {
        WindowStep.requireOnlyAppends(flow, scope.table(), source.location());
      }
      List<Field> bounds =
          scope.with(Trait.WINDOW_BOUND).stream()
              .filter(bound -> !bound.is(Trait.PUNCTUAL))
              .toList();
      boolean isTagged = perWindow && grids.isEmpty() && bounds.size() > 1;
      Optional<Field> time =
          isTagged
              ? Optional.of(Lateness.timeBeside(scope, source.location(), "query"))
              : scope.fields().stream()
                  .filter(
                      field ->
                          Lateness.threatens(flow, field)
                              && (words.contains(field.name()) || perWindow))
                  .filter(field -> !usesProcessingTime(scope, field))
                  .findFirst();
      if (time.isPresent()) {
        List<Duration> grid =
            grids.size() == 1 && !inTimeOrder ? grids.iterator().next() : List.of();
        Code rule =
            isTagged && !inTimeOrder
                ? Lateness.inClosedWindow(time.get(), bounds)
                : grid.isEmpty()
                    ? Lateness.behindWatermark(time.get())
                    : Lateness.beforeWindows(time.get(), grid.get(0), grid.get(1));
        Code screened =
            Lateness.screening(flow, scope, rule, time.get(), source.location(), "query")
                .apply(requireNonNull(tables.get(input.id())));
        tables.put(input.id(), flow.variable(input.id() + " on time", screened, source.location()));
      }
    }
    return true;
  }

  private boolean usesProcessingTime(Scope scope, Field eventTime) {
    return !words.contains(eventTime.name())
        && scope.fields().stream()
            .anyMatch(
                field ->
                    words.contains(field.name()) && TimeColumns.isProcessingTime(scope, field));
  }

  /**
   * For a window function, how far apart its windows end and their offset; empty if not plain to
   * see.
   */
  private static Optional<List<Duration>> gridOf(SqlCall call) {
    String name = call.getOperator().getName().toUpperCase(Locale.ROOT);
    if (!name.matches("\\$?(TUMBLE|HOP|CUMULATE|SESSION)")) {
      return Optional.empty();
    }
    List<Duration> spans =
        call.getOperandList().stream()
            .filter(SqlIntervalLiteral.class::isInstance)
            .map(span -> Duration.ofMillis(((SqlIntervalLiteral) span).getValueAs(Long.class)))
            .toList();
    int sizes = name.endsWith("TUMBLE") ? 1 : 2;
    boolean isPlain =
        !name.endsWith("SESSION")
            && spans.size() >= sizes
            && spans.get(sizes - 1).toMillis() % spans.get(0).toMillis() == 0;
    return Optional.of(
        isPlain
            ? List.of(spans.get(0), spans.size() > sizes ? spans.get(sizes) : Duration.ZERO)
            : List.of());
  }
}
