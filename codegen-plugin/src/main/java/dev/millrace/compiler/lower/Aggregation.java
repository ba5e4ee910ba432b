package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.ApiTranslator;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.runtime.Seed;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.flink.table.api.Table;
import org.jspecify.annotations.Nullable;

/**
 * The {@code aggregate} key, once the groups are known: as Table API calls if it can be, else as
 * SQL.
 */
final class Aggregation {
  /** Marks the rows of the input, beside the one that is added so that there is always a result. */
  private static final String IS_INPUT = "$is_input";

  private static final String ROWS = "$rows";

  private final Flow flow;
  private final ViewSpec.Grouping grouping;
  private final Location location;
  private final List<Grouped> keys;
  private final Function<Text, String> claim;

  /**
   * Prepares for one grouping.
   *
   * @param claim takes a name for a column of the result, or gives up if that is taken
   */
  Aggregation(
      Flow flow, ViewSpec.Grouping grouping, List<Grouped> keys, Function<Text, String> claim) {
    this.flow = flow;
    this.grouping = grouping;
    this.location = grouping.location();
    this.keys = new ArrayList<>(keys);
    this.claim = claim;
  }

  void apply(boolean perWindow) {
    Scope rows = flow.scope();
    List<Code> computed = Grouped.computedKeys(flow, keys);
    Table withKeys =
        computed.isEmpty()
            ? rows.table()
            : flow.preview(location, table -> table.call("addOrReplaceColumns", computed));
    Scope input = new Scope(rows.label(), withKeys, rows.fields(), rows.gone());
    Scope groups =
        new Scope(rows.label(), withKeys, keys.stream().map(Aggregation::asOperand).toList());
    List<Grouped> aggregates = new ArrayList<>();
    for (Named aggregate : grouping.aggregates()) {
      flow.problems()
          .attempt(() -> claim.apply(aggregate.name()))
          .ifPresent(
              name ->
                  aggregates.add(
                      flow.problems()
                          .attempt(() -> aggregateOf(aggregate, input, groups))
                          .map(
                              expr ->
                                  new Grouped(expr.as(name).without(Trait.FALLIBLE), expr, name))
                          .orElse(
                              new Grouped(Field.made(name, Set.of(), Trait.BROKEN), null, name))));
    }
    // For a retraction of a row that it never had, a window emits a group of less than no rows.
    boolean countsRows = perWindow && flow.is(LoweredRelation.Flag.CHANGE_DATA);
    if (countsRows) {
      aggregates.add(new Grouped(Field.made(ROWS, Set.of(), Trait.HIDDEN), null, ROWS));
    }
    List<Field> fields =
        Stream.concat(keys.stream(), aggregates.stream())
            .map(Grouped::field)
            .map(
                field ->
                    !perWindow
                        ? field.untimed()
                        : field.is(Trait.WINDOW_BOUND) || field.name().equals(WindowStep.TIME)
                            ? field.with(Trait.PUNCTUAL)
                            : field.without(Trait.EVENT_TIME))
            .toList();
    if (keys.isEmpty() && flow.isStreaming()) {
      seeded(aggregates, fields);
    } else if (!inTableApi(aggregates, fields, withKeys)) {
      Grouped.addKeyColumns(flow, keys, location);
      Stream<String> items =
          Stream.concat(
              keys.stream().map(key -> selectItem(SqlNames.quote(key.physical()), key)),
              aggregates.stream().map(output -> selectItem(sqlOf(output), output)));
      String groupBy =
          keys.isEmpty()
              ? ""
              : "\nGROUP BY " + SqlNames.list(keys.stream().map(Grouped::physical).distinct());
      flow.sql(
          location,
          "grouped",
          "SELECT\n  " + items.collect(joining(",\n  ")) + "\nFROM " + Flow.INPUT + groupBy,
          Map.of(),
          fields);
    }
    if (countsRows) {
      flow.apply(
          location,
          "grouped",
          table -> table.call("where", new Code.StepColumn(ROWS).call("isGreater", 0)));
    }
    flow.label("the result of '" + (grouping.keys().isEmpty() ? "aggregate" : "group-by") + "'");
  }

  private Expr aggregateOf(Named aggregate, Scope input, Scope groups) {
    Expr expr = flow.expressions().aggregate(aggregate.value(), input, groups);
    if (expr.calls().stream().noneMatch(flow.context().vocabulary()::isAggregate)) {
      throw ProblemKind.BAD_EXPRESSION
          .at(
              aggregate.value().location(),
              "'" + aggregate.name() + "' calls no aggregate function")
          .hint("compute it under 'select'")
          .abandon();
    }
    return expr;
  }

  /** A key as the expressions under {@code aggregate} name it. */
  private static Field asOperand(Grouped key) {
    Field source = requireNonNull(key.expr()).column();
    Code reference = source != null ? source.reference() : new Code.StepColumn(key.physical());
    return new Field(
        key.field().name(),
        key.field().qualifier(),
        key.physical(),
        reference,
        key.field().origins(),
        key.field().traits());
  }

  private boolean inTableApi(List<Grouped> aggregates, List<Field> fields, Table withKeys) {
    List<Code> groupBy = keys.stream().map(key -> asOperand(key).reference()).distinct().toList();
    UnaryOperator<Code> grouped = table -> keys.isEmpty() ? table : table.call("groupBy", groupBy);
    List<Code> items = new ArrayList<>();
    for (Grouped key : keys) {
      Code reference = asOperand(key).reference();
      items.add(
          key.physical().equals(key.field().name())
              ? reference
              : reference.call("as", key.field().name()));
    }
    for (Grouped output : aggregates) {
      Optional<Code> code =
          output.expr() == null
              ? Optional.of(Code.expressions("lit", 1).call("count"))
              : ApiTranslator.translate(
                  output.expr(),
                  flow.context().vocabulary(),
                  flow.probe(withKeys, UnaryOperator.identity()),
                  flow.probe(withKeys, grouped));
      if (code.isEmpty()) {
        return false;
      }
      items.add(code.get().call("as", output.field().name()));
    }
    Map<String, Code> operands = operands(aggregates);
    boolean areInPlace =
        operands.isEmpty()
            || (keys.stream().noneMatch(Grouped::isComputed)
                && List.copyOf(operands.keySet())
                    .equals(flow.scope().table().getResolvedSchema().getColumnNames()));
    UnaryOperator<Code> step =
        table ->
            grouped
                .apply(areInPlace ? table : table.call("select", operands.values()))
                .call("select", items);
    if (!flow.accepts(step)) {
      return false;
    }
    flow.apply(location, "grouped", step, fields);
    return true;
  }

  /**
   * The keys, and then the columns that are aggregated. SQL selects just these before it groups,
   * and Flink 2.2.1 counts on it: otherwise it reads every column, and some rules mistake the keys.
   */
  private Map<String, Code> operands(List<Grouped> aggregates) {
    Map<String, Code> operands = new LinkedHashMap<>();
    for (Grouped key : keys) {
      operands.put(
          key.physical(),
          key.isComputed()
              ? flow.decisive(requireNonNull(key.expr())).call("as", key.physical())
              : asOperand(key).reference());
    }
    for (Field field : flow.scope().fields()) {
      if (aggregates.stream()
          .anyMatch(
              output ->
                  output.expr() != null && output.expr().reads().containsKey(field.physical()))) {
        operands.putIfAbsent(field.physical(), field.reference());
      }
    }
    return operands;
  }

  /**
   * Without keys, SQL gives one row even for no input, but Flink's streaming operator gives none.
   * So it gets one more row, which every aggregate function passes over.
   */
  private void seeded(List<Grouped> aggregates, List<Field> fields) {
    Code seeded = Code.of(Seed.class, "beside", flow.variable(), IS_INPUT);
    String items =
        aggregates.stream()
            .map(
                output ->
                    selectItem(
                        output.expr() == null
                            ? sqlOf(output)
                            : Expr.sql(overInputOnly(output.expr().node())),
                        output))
            .collect(joining(",\n  "));
    flow.apply(location, "seeded", unused -> seeded);
    flow.sql(location, "grouped", "SELECT\n  " + items + "\nFROM " + Flow.INPUT, Map.of(), fields);
  }

  private SqlNode overInputOnly(SqlNode node) {
    SqlNode isInput = new SqlIdentifier(IS_INPUT, SqlParserPos.QUOTED_ZERO);
    return requireNonNull(
        node.accept(
            new SqlShuttle() {
              @Override
              public @Nullable SqlNode visit(SqlCall call) {
                if (call.getKind() == SqlKind.FILTER) {
                  return filtered(
                      call.operand(0),
                      SqlStdOperatorTable.AND.createCall(
                          SqlParserPos.ZERO, isInput, call.operand(1)));
                }
                boolean isAggregate =
                    flow.context().vocabulary().isAggregate(call)
                        || call.isA(Set.of(SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS));
                return isAggregate ? filtered(call, isInput) : super.visit(call);
              }
            }));
  }

  private static SqlNode filtered(SqlNode aggregate, SqlNode condition) {
    return SqlStdOperatorTable.FILTER.createCall(SqlParserPos.ZERO, aggregate, condition);
  }

  private static String sqlOf(Grouped output) {
    return output.expr() == null ? "COUNT(*)" : output.expr().sql();
  }

  private static String selectItem(String sql, Grouped output) {
    String name = SqlNames.quote(output.field().name());
    return sql.equals(name) ? sql : sql + " AS " + name;
  }
}
