package dev.millrace.compiler.importing.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.sql.Nodes;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/**
 * A window, from a table function in {@code FROM} or from the older function in {@code GROUP BY}.
 *
 * @param input the table that a table function is given
 * @param partition the columns that each have their own sessions
 * @param spans the lengths by their keys in a spec
 */
record Window(
    String type,
    @Nullable SqlNode input,
    List<SqlNode> partition,
    SqlNode time,
    Map<String, Duration> spans) {
  static final String START = "window_start";
  static final String END = "window_end";
  static final String TIME = "window_time";
  static final List<String> COLUMNS = List.of(START, END, TIME);

  private static final Map<String, List<String>> PARAMETERS =
      Map.of(
          "TUMBLE", List.of("SIZE", "OFFSET"),
          "HOP", List.of("SLIDE", "SIZE", "OFFSET"),
          "CUMULATE", List.of("STEP", "SIZE", "OFFSET"),
          "SESSION", List.of("GAP"));

  /** In upper case, for a call of either kind. */
  static Optional<String> typeOf(SqlNode node) {
    return Optional.of(Syntax.functionName(node).replace("$", "")).filter(PARAMETERS::containsKey);
  }

  static Optional<Window> ofTable(SqlNode table) {
    if (table.getKind() != SqlKind.COLLECTION_TABLE) {
      return Optional.empty();
    }
    SqlNode call = ((SqlCall) table).operand(0);
    return typeOf(call)
        .map(
            type -> {
              Map<String, SqlNode> arguments = arguments(call, type, List.of("DATA", "TIMECOL"));
              SqlNode input = take(arguments, "DATA");
              SqlNode time = Nodes.children(take(arguments, "TIMECOL")).get(0);
              List<SqlNode> partition = List.of();
              if (input.getKind() == SqlKind.SET_SEMANTICS_TABLE) {
                partition = Nodes.children(((SqlCall) input).operand(1));
                input = ((SqlCall) input).operand(0);
              }
              return new Window(type, input, partition, time, spans(arguments));
            });
  }

  static Optional<Window> ofGroup(SqlNode key) {
    return typeOf(key)
        .map(
            type -> {
              Map<String, SqlNode> arguments = arguments(key, type, List.of("TIMECOL"));
              SqlNode time = take(arguments, "TIMECOL");
              return new Window(type, null, List.of(), time, spans(arguments));
            });
  }

  /** The column that a call such as {@code TUMBLE_START} stands for. */
  static Optional<String> columnOf(SqlNode node) {
    String name = Syntax.functionName(node);
    return name.matches("(TUMBLE|HOP|SESSION)_(START|END|ROWTIME|PROCTIME)")
        ? Optional.of(name.endsWith("START") ? START : name.endsWith("END") ? END : TIME)
        : Optional.empty();
  }

  boolean isSession() {
    return type.equals("SESSION");
  }

  /** Whether an expression reads a column that a new window would hide. */
  static boolean hides(SqlNode node, Scope scope) {
    return typeOf(node).isEmpty()
        && columnOf(node).isEmpty()
        && (scope
                .find(node)
                .filter(match -> COLUMNS.contains(match.field().column().name()))
                .isPresent()
            || Syntax.values(node).stream().anyMatch(value -> hides(value, scope)));
  }

  /** Adds the key to a view whose scope does not have the window's columns yet. */
  void addTo(Steps steps, Scope scope, Lifter lifter) {

    Scope.Field on = scope.column(time).orElseThrow(Unliftable::new);
    Node.Mapping window = Node.flowMapping();
    if (!type.equals("TUMBLE")) {
      window.put("type", type.toLowerCase(Locale.ROOT));
    }
    window.put("on", scope.write(time));
    for (String key : List.of("size", "every", "gap", "offset")) {
      Optional.ofNullable(spans.get(key)).ifPresent(span -> window.put(key, Durations.text(span)));
    }
    steps.window(window, type.equals("TUMBLE"));
    if (Times.isProcessingTime(on.column().type())) {
      lifter.differsOnStreams(
          time, "a window that is open when the input ends is emitted, where Flink drops it");
    }
  }

  private static Map<String, SqlNode> arguments(SqlNode call, String type, List<String> first) {
    List<String> names =
        Stream.concat(first.stream(), requireNonNull(PARAMETERS.get(type)).stream()).toList();
    Map<String, SqlNode> arguments = new HashMap<>();
    for (SqlNode argument : Nodes.children(call)) {
      if (argument.getKind() == SqlKind.ARGUMENT_ASSIGNMENT) {
        List<SqlNode> pair = Nodes.children(argument);
        arguments.put(pair.get(1).toString().toUpperCase(Locale.ROOT), pair.get(0));
      } else {
        Unliftable.unless(arguments.size() < names.size());
        arguments.put(names.get(arguments.size()), argument);
      }
    }
    return arguments;
  }

  private static SqlNode take(Map<String, SqlNode> arguments, String name) {
    return Optional.ofNullable(arguments.remove(name)).orElseThrow(Unliftable::new);
  }

  private static Map<String, Duration> spans(Map<String, SqlNode> arguments) {
    Map<String, Duration> spans = new HashMap<>();
    arguments.forEach(
        (name, value) ->
            spans.put(
                name.matches("SLIDE|STEP") ? "every" : name.toLowerCase(Locale.ROOT),
                Durations.of(value).orElseThrow(Unliftable::new)));
    return spans;
  }
}
