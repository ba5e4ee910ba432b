package dev.millrace.runtime.checked;

import org.apache.flink.table.data.TimestampData;
import org.jspecify.annotations.Nullable;

/**
 * {@link BuiltIn#MILLIS_OF}. In batch mode Flink 2.2.1 takes a range of numbers, but none of
 * timestamps.
 */
public final class Millis extends CheckedFunction {
  private static final long serialVersionUID = 1L;

  public @Nullable Long eval(@Nullable TimestampData time) {
    return time == null ? null : time.getMillisecond();
  }
}
