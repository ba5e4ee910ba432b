package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.Text;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code order-by} and {@code limit} keys. */
final class SortStep {
  private SortStep() {}

  static void apply(Flow flow, List<Text> orderBy, @Nullable At<Integer> limit) {
    List<Ordering> order = Ordering.of(flow, orderBy);
    if (!order.isEmpty()) {
      Location location = orderBy.get(0).location();
      if (limit != null) {
        flow.updates(location, "order-by with limit");
      } else if (flow.isStreaming()) {
        checkEndlessSort(flow, order.get(0), location);
      }
      if (flow.isStreaming() && order.stream().anyMatch(Ordering::needsNullKey)) {
        // With a computed key Flink would see neither the time attribute nor that a count only
        // grows.
        String fetch = limit == null ? "" : " LIMIT " + limit.value();
        flow.sql(
            location,
            "sorted",
            "SELECT * FROM " + Flow.INPUT + " ORDER BY " + Ordering.sql(order) + fetch,
            Map.of(),
            flow.scope().fields());
        return;
      }
      List<Code> keys = order.stream().flatMap(ordering -> ordering.keys(flow).stream()).toList();
      flow.apply(location, "sorted", table -> table.call("orderBy", keys));
    }
    if (limit != null) {
      flow.apply(limit.location(), "limited", table -> table.call("limit", limit.value()));
    }
  }

  /** A stream is sorted as the watermark passes or, if it ends, at its end. */
  private static void checkEndlessSort(Flow flow, Ordering first, Location location) {
    Field column = first.descending() ? null : first.expr().column();
    if (column != null
        && (column.is(Field.Trait.EVENT_TIME)
            || TimeColumns.isProcessingTime(flow.scope(), column))) {
      Lateness.beforeOrderedStep(flow, column, location, "sort");
    } else if (flow.is(LoweredRelation.Flag.UNBOUNDED)) {
      throw endless(location).abandon();
    }
  }

  static Problem endless(Location location) {
    return ProblemKind.NOT_IN_THIS_MODE
        .at(location, "a stream that never ends cannot be sorted whole")
        .hint("add a 'limit', or order by the event time first, ascending");
  }
}
