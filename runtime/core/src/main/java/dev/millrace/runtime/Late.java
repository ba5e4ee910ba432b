package dev.millrace.runtime;

import java.time.Duration;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.expressions.Expression;

/**
 * A rule by which a row has arrived too late for the step after it.
 *
 * @param time the event time, whose watermark decides
 */
public record Late(Expression time, ApiExpression condition, String reason) {
  private static final String CLOSED = "its window had closed";

  /** For a step that takes rows in the order of their times. */
  public static Late behindWatermark(Expression time) {
    return new Late(
        time,
        Expressions.currentWatermark(time).isGreaterOrEqual(time),
        "it is behind the watermark");
  }

  /**
   * For windows that end this far apart. A row is late once the first of its windows has closed.
   */
  public static Late forWindows(Expression time, Duration every) {
    return forWindows(time, every, Duration.ZERO);
  }

  /** As {@link #forWindows(Expression, Duration)}, for windows with an offset. */
  public static Late forWindows(Expression time, Duration every, Duration offset) {
    return new Late(
        time,
        Expressions.call(
            "first_window_closed",
            Expressions.currentWatermark(time),
            time,
            every.toMillis(),
            offset.toMillis()),
        CLOSED);
  }

  /** For rows that are in a window already, whose bounds are given in either order. */
  public static Late inClosedWindow(Expression time, Expression bound, Expression otherBound) {
    return new Late(
        time,
        Expressions.call("window_closed", Expressions.currentWatermark(time), bound, otherBound),
        CLOSED);
  }
}
