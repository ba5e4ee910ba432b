package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.runtime.checked.Millis;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/**
 * The {@code OVER} calls of one {@code select}. Those that Flink cannot compute there get a step
 * each.
 */
final class OverWindows {
  private final Flow flow;

  /** By the text of a call that has been computed, the column that holds it. */
  private final Map<String, String> computed = new HashMap<>();

  OverWindows(Flow flow, List<Expr> selected) {
    this.flow = flow;
    Map<String, List<SqlCall>> byWindow = new LinkedHashMap<>();
    Map<String, Location> places = new HashMap<>();
    for (Expr expr : selected) {
      for (SqlCall call : expr.calls()) {
        if (call.getKind() == SqlKind.OVER) {
          screen(call.operand(1), expr);
          if (flow.isStreaming()) {
            flow.set(LoweredRelation.Flag.STATEFUL);
          }
          if (call.<SqlCall>operand(0).getOperator().getName().equalsIgnoreCase("ROW_NUMBER")) {
            flow.set(LoweredRelation.Flag.NUMBERED);
            flow.set(LoweredRelation.Flag.NUMBERS);
          }
          byWindow
              .computeIfAbsent(Expr.sql(call.operand(1)), unused -> new ArrayList<>())
              .add(call);
          places.putIfAbsent(Expr.sql(call.operand(1)), expr.location());
        }
      }
    }
    // A stream's step has one window, and Flink takes one without an order only in a whole query.
    boolean areApart = flow.isStreaming() && byWindow.size() > 1;
    byWindow.forEach(
        (window, calls) -> {
          if (areApart
              || coversPartition(calls.get(0).operand(1))
              || isRangeInBatch(calls.get(0).operand(1))) {
            compute(calls, requireNonNull(places.get(window)));
          }
        });
  }

  /** The code for a selected expression. */
  Code translate(Expr expr) {
    if (expr.calls().stream()
        .noneMatch(
            call -> call.getKind() == SqlKind.OVER && computed.containsKey(Expr.sql(call)))) {
      return flow.translate(expr, flow.scope());
    }
    SqlNode rest =
        requireNonNull(
            expr.node()
                .accept(
                    new SqlShuttle() {
                      @Override
                      public @Nullable SqlNode visit(SqlCall call) {
                        String column =
                            call.getKind() == SqlKind.OVER ? computed.get(Expr.sql(call)) : null;
                        return column == null
                            ? super.visit(call)
                            : new SqlIdentifier(column, SqlParserPos.QUOTED_ZERO);
                      }
                    }));
    return rest instanceof SqlIdentifier column
        ? new Code.StepColumn(column.getSimple())
        : Code.expressions("callSql", new Code.SqlText(Expr.sql(rest)));
  }

  /** Flink drops a late row before a window that is ordered by event time. */
  private void screen(SqlWindow window, Expr expr) {
    Field time =
        !window.getOrderList().isEmpty()
                && window.getOrderList().get(0) instanceof SqlIdentifier name
            ? flow.scope().fields().stream()
                .filter(field -> name.isSimple() && field.physical().equals(name.getSimple()))
                .findFirst()
                .orElse(null)
            : null;
    if (time != null) {
      Lateness.beforeOrderedStep(flow, time, expr.location(), "OVER window");
    }
    if (time == null
        || (!time.is(Field.Trait.EVENT_TIME)
            && !TimeColumns.isProcessingTime(flow.scope(), time))) {
      flow.updates(expr.location(), "OVER window");
    }
    if (!window.getPartitionList().isEmpty() || coversPartition(window)) {
      flow.grows(expr.location(), "OVER window");
    }
    // The step is there whether or not its column is wanted.
    flow.reads(expr.origins());
  }

  private void compute(List<SqlCall> calls, Location location) {
    SqlWindow window = calls.get(0).operand(1);
    boolean joins = flow.isStreaming() && coversPartition(window);
    List<String> items = new ArrayList<>();
    for (SqlCall call : calls) {
      String name = "$over" + (computed.size() + 1);
      if (computed.putIfAbsent(Expr.sql(call), name) == null) {
        SqlNode value =
            joins
                ? call.operand(0)
                : isRangeInBatch(window)
                    ? SqlStdOperatorTable.OVER.createCall(
                        SqlParserPos.ZERO, call.operand(0), inMillis(window))
                    : call;
        items.add(Expr.sql(value) + " AS " + SqlNames.quote(name));
      }
    }
    if (!joins) {
      flow.sql(
          location,
          "over",
          "SELECT *,\n  " + String.join(",\n  ", items) + "\nFROM " + Flow.INPUT,
          Map.of(),
          flow.scope().fields());
      return;
    }
    // Flink has no such window for a stream, so each row is joined to the result for its group.
    List<String> keys = window.getPartitionList().stream().map(Expr::sql).toList();
    List<String> matches = new ArrayList<>();
    for (String key : keys) {
      String name = SqlNames.quote("$key" + computed.size() + "_" + (matches.size() + 1));
      items.add(key + " AS " + name);
      matches.add("(" + key + ") IS NOT DISTINCT FROM " + name);
    }
    flow.readsInputsAgain();
    flow.sql(
        location,
        "over",
        "SELECT * FROM %s\nJOIN (\n  SELECT %s\n  FROM %1$s%s)\nON %s"
            .formatted(
                Flow.INPUT,
                String.join(", ", items),
                keys.isEmpty() ? "" : " GROUP BY " + String.join(", ", keys),
                keys.isEmpty() ? "TRUE" : String.join(" AND ", matches)),
        Map.of(),
        flow.scope().fields().stream().map(field -> field.untimed()).toList());
  }

  private boolean isRangeInBatch(SqlWindow window) {
    List<SqlIntervalLiteral> spans =
        Stream.of(window.getLowerBound(), window.getUpperBound())
            .filter(Objects::nonNull)
            .flatMap(bound -> Nodes.all(bound, SqlIntervalLiteral.class).stream())
            .toList();
    return !flow.isStreaming()
        && !spans.isEmpty()
        && spans.stream().noneMatch(span -> span.getTypeName().isYearMonth())
        && Nodes.all(window.getOrderList(), SqlIdentifier.class).stream()
            .anyMatch(
                name ->
                    flow.scope().fields().stream()
                        .anyMatch(
                            field ->
                                field.physical().equals(name.names.get(0))
                                    && flow.scope().typeOf(field).is(LogicalTypeFamily.TIMESTAMP)));
  }

  /** The same range of time, over milliseconds. See {@link Millis}. */
  private SqlWindow inMillis(SqlWindow window) {
    SqlShuttle numbers =
        new SqlShuttle() {
          @Override
          public SqlNode visit(SqlLiteral literal) {
            return literal instanceof SqlIntervalLiteral
                ? SqlLiteral.createExactNumeric(
                    literal.getValueAs(Long.class).toString(), SqlParserPos.ZERO)
                : literal;
          }
        };
    SqlNode key = window.getOrderList().get(0);
    boolean descending = key.getKind() == SqlKind.DESCENDING;
    SqlNode millis =
        flow.context()
            .vocabulary()
            .sql()
            .parseExpression(
                "MILLIS_OF(" + Expr.sql(descending ? Nodes.children(key).get(0) : key) + ")");
    SqlWindow copy = SqlNode.clone(window);
    copy.setOrderList(
        SqlNodeList.of(
            descending ? SqlStdOperatorTable.DESC.createCall(SqlParserPos.ZERO, millis) : millis));
    copy.setLowerBound(
        window.getLowerBound() == null ? null : window.getLowerBound().accept(numbers));
    copy.setUpperBound(
        window.getUpperBound() == null ? null : window.getUpperBound().accept(numbers));
    return copy;
  }

  private static boolean coversPartition(SqlWindow window) {
    return window.getOrderList().isEmpty() && !window.isRows();
  }
}
