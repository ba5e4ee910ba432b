package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import java.util.List;
import java.util.Optional;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Finds and checks the column by which a step orders rows in time. */
public final class TimeColumns {
  public static final String HOW_TO_GET_ONE =
      "give the column's source a 'watermark' on it. A column stops being a time attribute when it is\n"
          + "computed, aggregated or passed through a regular join; after a window, select 'window_time'";

  private TimeColumns() {}

  /** The event time, where there is just one. */
  static Optional<Field> only(Scope scope) {
    List<Field> times = scope.with(Field.Trait.EVENT_TIME);
    return times.size() == 1 ? Optional.of(times.get(0)) : Optional.empty();
  }

  static boolean isProcessingTime(Scope scope, Field field) {
    return LogicalTypeChecks.isProctimeAttribute(scope.typeOf(field));
  }

  /**
   * Whether a column has the type of a time attribute, but is none any more. Flink 2.2.1 corrects
   * the type only late in planning, and fails if the column has been handed to another part of the
   * plan.
   */
  static boolean isStale(Flow flow, Field field) {
    LogicalType type = flow.scope().typeOf(field);
    return flow.isStreaming()
        && (LogicalTypeChecks.isRowtimeAttribute(type)
            ? !field.is(Field.Trait.EVENT_TIME)
            : LogicalTypeChecks.isProctimeAttribute(type) && field.is(Field.Trait.UNTIMED));
  }

  static Code plain(Flow flow, Field field) {
    return field.reference().call("cast", TypeCode.of(flow.scope().typeOf(field)));
  }

  /** Gives each {@linkplain #isStale stale} column its true type. */
  static void makePlain(Flow flow, Location location) {
    List<Code> casts =
        flow.scope().fields().stream()
            .filter(field -> isStale(flow, field))
            .map(field -> plain(flow, field).call("as", field.physical()))
            .toList();
    if (!casts.isEmpty()) {
      flow.apply(location, "plain", table -> table.call("addOrReplaceColumns", casts));
    }
  }

  /** Gives up unless the column is a timestamp that, in streaming mode, advances with time. */
  static void require(Flow flow, Field time, Location location, String step) {
    if (time.is(Field.Trait.BROKEN)) {
      throw Abandoned.quietly();
    }
    LogicalType type = flow.scope().typeOf(time);
    if (!type.is(LogicalTypeFamily.TIMESTAMP)) {
      throw ProblemKind.TYPE_MISMATCH
          .at(
              location,
              step + " needs a timestamp, but '" + time.name() + "' is " + type.asSummaryString())
          .abandon();
    }
    if (!flow.isStreaming() && isProcessingTime(flow.scope(), time)) {
      throw ProblemKind.NOT_IN_THIS_MODE
          .at(location, "in batch mode " + step + " cannot go by processing time")
          .hint("use a time of the rows' own, or 'mode: streaming'")
          .abandon();
    }
    if (flow.isStreaming()
        && !time.is(Field.Trait.EVENT_TIME)
        && !isProcessingTime(flow.scope(), time)) {
      throw flow.is(LoweredRelation.Flag.BROKEN)
          ? Abandoned.quietly()
          : ProblemKind.NO_TIME_ATTRIBUTE
              .at(
                  location,
                  "in streaming mode "
                      + step
                      + " needs a time attribute, and '"
                      + time.name()
                      + "' is none")
              .hint(HOW_TO_GET_ONE)
              .abandon();
    }
  }
}
