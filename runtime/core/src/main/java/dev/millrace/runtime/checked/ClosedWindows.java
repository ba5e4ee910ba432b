package dev.millrace.runtime.checked;

import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.runtime.operators.window.TimeWindow;
import org.apache.flink.table.runtime.util.TimeWindowUtil;
import org.jspecify.annotations.Nullable;

/** Tells that a window has closed by the rule of Flink's window operators, time zones included. */
public final class ClosedWindows {
  private ClosedWindows() {}

  /** The first argument is the watermark, which has the type of the event time. */
  abstract static class Test extends CheckedFunction {
    private static final long serialVersionUID = 1L;

    private transient @Nullable ZoneId zone;

    @Override
    public void open(FunctionContext context) {
      zone = TimeWindowUtil.getShiftTimeZone(call().arguments().get(0), call().zone());
    }

    final ZoneId zone() {
      return requireNonNull(zone);
    }

    final boolean hasClosed(long end, TimestampData watermark) {
      return TimeWindowUtil.isWindowFired(end, watermark.getMillisecond(), zone());
    }
  }

  /** {@link BuiltIn#FIRST_WINDOW_CLOSED}. */
  public static final class OfTime extends Test {
    private static final long serialVersionUID = 1L;

    public boolean eval(
        @Nullable TimestampData watermark, @Nullable TimestampData time, Long every, Long offset) {
      if (watermark == null || time == null) {
        return false;
      }
      long local = TimeWindowUtil.toUtcTimestampMills(time.getMillisecond(), zone());
      return hasClosed(
          TimeWindow.getWindowStartWithOffset(local, offset, every) + every, watermark);
    }
  }

  /** {@link BuiltIn#WINDOW_CLOSED}. */
  public static final class OfBounds extends Test {
    private static final long serialVersionUID = 1L;

    public boolean eval(@Nullable TimestampData watermark, TimestampData one, TimestampData other) {
      return watermark != null
          && hasClosed(Math.max(one.getMillisecond(), other.getMillisecond()), watermark);
    }
  }
}
