package dev.millrace.runtime.plan;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.table.runtime.operators.aggregate.window.LocalSlicingWindowAggOperator;
import org.apache.flink.table.runtime.operators.aggregate.window.processors.AbstractSliceSyncStateWindowAggProcessor;
import org.apache.flink.table.runtime.operators.window.tvf.common.SyncStateWindowProcessor;
import org.apache.flink.table.runtime.operators.window.tvf.common.WindowAggOperator;

/**
 * Makes window aggregates empty their buffers before each window closes.
 *
 * <p>Flink 2.2.1 does so at multiples of the window's step since 1970. A window with an offset, or
 * in a time zone without daylight saving, closes between those, and its buffered rows are lost. The
 * operators have no setting for this, so their fields are changed.
 */
final class WindowFlushing {
  /** Every zone's offset since 1979 is a multiple of this. */
  private static final long ZONE_STEP = Duration.ofMinutes(15).toMillis();

  private WindowFlushing() {}

  /** A span that divides every window's distance from Flink's multiples, or 0 if there is none. */
  static long misalignment(PlanGraph graph, ZoneId zone) {
    boolean isShifted = !zone.normalized().equals(ZoneOffset.UTC);
    long step = 0;
    for (PlanGraph.Node node : graph.nodes()) {
      JsonNode windowing = node.json.path("windowing");
      step = gcd(step, Duration.parse(windowing.at("/window/offset").asText("PT0S")).toMillis());
      if (isShifted
          && windowing
              .at("/timeAttributeType/type")
              .asText()
              .equals("TIMESTAMP_WITH_LOCAL_TIME_ZONE")) {
        step =
            gcd(
                gcd(step, ZONE_STEP),
                zone.getRules().getOffset(Instant.now()).getTotalSeconds() * 1000L);
      }
    }
    return step;
  }

  static void mend(Object operator, long misalignment) throws IllegalAccessException {
    if (misalignment == 0) {
      return;
    }
    if (operator instanceof LocalSlicingWindowAggOperator) {
      FieldUtils.writeField(operator, "windowInterval", flushStep(operator, misalignment), true);
    } else if (operator instanceof WindowAggOperator<?, ?>
        && FieldUtils.readField(operator, WrappedWindows.FIELD, true)
            instanceof AbstractSliceSyncStateWindowAggProcessor processor) {
      FieldUtils.writeField(
          operator,
          WrappedWindows.FIELD,
          new Flushing(processor, flushStep(processor, misalignment)),
          true);
    }
  }

  private static long flushStep(Object owner, long misalignment) throws IllegalAccessException {
    return gcd((Long) FieldUtils.readField(owner, "windowInterval", true), misalignment);
  }

  private static long gcd(long one, long other) {
    return BigInteger.valueOf(one).gcd(BigInteger.valueOf(other)).longValue();
  }

  /** The processor itself needs its interval for finding windows too, so it is wrapped instead. */
  private static final class Flushing extends WrappedWindows<Long> {
    private static final long serialVersionUID = 1L;

    private final long step;
    private long reached = Long.MIN_VALUE;

    Flushing(SyncStateWindowProcessor<Long> processor, long step) {
      super(processor);
      this.step = step;
    }

    @Override
    public void advanceProgress(long progress) throws Exception {
      // A window closes one millisecond before its end.
      long steps = progress == Long.MAX_VALUE ? progress : Math.floorDiv(progress + 1, step);
      if (steps > reached) {
        reached = steps;
        prepareCheckpoint();
      }
      super.advanceProgress(progress);
    }
  }
}
