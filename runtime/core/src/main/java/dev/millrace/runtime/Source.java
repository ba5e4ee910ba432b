package dev.millrace.runtime;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** A source of the spec, apart from the names and types of its columns. */
public final class Source {
  private static final Duration DEFAULT_IDLE = Duration.ofMinutes(1);

  /** The event time, and how far behind the latest a row may be. */
  record Watermark(Column<?> time, Duration delay) {}

  final Endpoint endpoint;
  final Map<String, String> metadata = new HashMap<>();
  final Map<String, Expression> computed = new HashMap<>();
  final List<Check> checks = new ArrayList<>();
  List<String> primaryKey = List.of();
  @Nullable Watermark watermark;
  Duration idle = DEFAULT_IDLE;
  boolean rejects;

  private Source(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  public static Source of(Endpoint endpoint) {
    return new Source(endpoint);
  }

  /** Fills a column from what the connector knows under this key. */
  public Source metadata(Column<?> column, String key) {
    metadata.put(column.name(), key);
    return this;
  }

  /** Computes a column from the stored and metadata columns. */
  public Source computed(Column<?> column, Expression value) {
    computed.put(column.name(), value);
    return this;
  }

  public Source primaryKey(Column<?>... columns) {
    primaryKey = Arrays.stream(columns).map(Column::name).toList();
    return this;
  }

  /**
   * Makes a column the event time. A row is on time if it is at most the delay behind the latest.
   */
  public Source watermark(Column<?> time, Duration delay) {
    watermark = new Watermark(time, delay);
    return this;
  }

  /** How long a partition without rows may hold the watermark back; zero is for ever. */
  public Source idleAfter(Duration idle) {
    this.idle = idle;
    return this;
  }

  public Source check(Check check) {
    checks.add(check);
    return this;
  }

  /** Sends bad rows to {@code rejects}. Otherwise the first stops the job. */
  public Source rejectBadRows() {
    rejects = true;
    return this;
  }
}
