package dev.millrace.testkit.table;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.eventtime.TimestampAssigner;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.common.eventtime.WatermarkGenerator;
import org.apache.flink.api.common.eventtime.WatermarkGeneratorSupplier;
import org.apache.flink.api.common.eventtime.WatermarkOutput;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.clock.RelativeClock;
import org.apache.flink.util.clock.SystemClock;

/** One scan. Its watermark follows each row at once, as it does when rows come slowly. */
final class GivenReader implements SourceReader<RowData, SourceSplit> {
  private final GivenRows rows;
  private final WatermarkGenerator<RowData> generator;
  private final Feed.Cursor cursor;
  private final WatermarkOutput generated = new Generated();
  private long emitted = Long.MIN_VALUE;

  GivenReader(GivenRows rows, WatermarkStrategy<RowData> watermarks, MetricGroup task)
      throws Exception {
    this.rows = rows;
    this.cursor = rows.open(task).newCursor();
    this.generator = watermarks.createWatermarkGenerator(new Surroundings(task));
  }

  @Override
  public InputStatus pollNext(ReaderOutput<RowData> output) {
    // The job would restore its watermark too, but at a moment of its own.
    advance(Long.MIN_VALUE, output);
    return cursor.read(event -> emit(event, output))
        ? InputStatus.NOTHING_AVAILABLE
        : InputStatus.END_OF_INPUT;
  }

  private void emit(Event event, ReaderOutput<RowData> output) {
    if (event instanceof Event.Progress progress) {
      advance(progress.time(), output);
      return;
    }
    for (RowData row : rows.of((Event.Arrival) event)) {
      output.collect(row);
      generator.onEvent(row, TimestampAssigner.NO_TIMESTAMP, generated);
      generator.onPeriodicEmit(generated);
      advance(Long.MIN_VALUE, output);
    }
  }

  private void advance(long time, ReaderOutput<RowData> output) {
    long reached = cursor.advance(time);
    if (reached > emitted) {
      emitted = reached;
      output.emitWatermark(new Watermark(reached));
    }
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return cursor.available();
  }

  @Override
  public void start() {}

  @Override
  public List<SourceSplit> snapshotState(long checkpoint) {
    return List.of();
  }

  @Override
  public void addSplits(List<SourceSplit> splits) {}

  @Override
  public void notifyNoMoreSplits() {}

  @Override
  public void close() {}

  /** Idleness goes by the wall clock, so a test has none. */
  private final class Generated implements WatermarkOutput {
    @Override
    public void emitWatermark(Watermark watermark) {
      cursor.advance(watermark.getTimestamp());
    }

    @Override
    public void markIdle() {}

    @Override
    public void markActive() {}
  }

  private record Surroundings(MetricGroup task) implements WatermarkGeneratorSupplier.Context {
    @Override
    public MetricGroup getMetricGroup() {
      return task;
    }

    @Override
    public RelativeClock getInputActivityClock() {
      return SystemClock.getInstance();
    }
  }
}
