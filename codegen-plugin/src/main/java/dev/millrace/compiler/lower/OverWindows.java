package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.sql.SqlNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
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
          if (areApart || coversPartition(calls.get(0).operand(1))) {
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
        items.add(Expr.sql(joins ? call.operand(0) : call) + " AS " + SqlNames.quote(name));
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

  private static boolean coversPartition(SqlWindow window) {
    return window.getOrderList().isEmpty() && !window.isRows();
  }
}
