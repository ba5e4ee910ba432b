package dev.millrace.testkit.table;

import java.util.Map;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** What a test hands to a source. */
public sealed interface Event {
  /**
   * A row, or a line that the source's format makes rows of.
   *
   * @param values by column, in Flink's internal form
   */
  record Arrival(RowKind kind, Map<String, @Nullable Object> values, @Nullable String record)
      implements Event {}

  /** A watermark. */
  record Progress(long time) implements Event {}
}
