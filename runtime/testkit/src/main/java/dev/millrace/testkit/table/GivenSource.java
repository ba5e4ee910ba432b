package dev.millrace.testkit.table;

import java.util.List;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SourceSplit;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Emits a test's events. The test keeps the place, so there are no splits and there is no state.
 */
record GivenSource(GivenRows rows, WatermarkStrategy<RowData> watermarks, boolean isBounded)
    implements Source<RowData, SourceSplit, Boolean> {

  @Override
  public Boundedness getBoundedness() {
    return isBounded ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<RowData, SourceSplit> createReader(SourceReaderContext task)
      throws Exception {
    return new GivenReader(rows, watermarks, task.metricGroup());
  }

  @Override
  public SplitEnumerator<SourceSplit, Boolean> createEnumerator(
      SplitEnumeratorContext<SourceSplit> context) {
    return new NoSplits();
  }

  @Override
  public SplitEnumerator<SourceSplit, Boolean> restoreEnumerator(
      SplitEnumeratorContext<SourceSplit> context, Boolean state) {
    return new NoSplits();
  }

  @Override
  public SimpleVersionedSerializer<SourceSplit> getSplitSerializer() {
    return new Constant<SourceSplit>(() -> "");
  }

  @Override
  public SimpleVersionedSerializer<Boolean> getEnumeratorCheckpointSerializer() {
    return new Constant<>(true);
  }

  private static final class NoSplits implements SplitEnumerator<SourceSplit, Boolean> {
    @Override
    public void start() {}

    @Override
    public void handleSplitRequest(int task, @Nullable String host) {}

    @Override
    public void addSplitsBack(List<SourceSplit> splits, int task) {}

    @Override
    public void addReader(int task) {}

    @Override
    public Boolean snapshotState(long checkpoint) {
      return true;
    }

    @Override
    public void close() {}
  }

  private record Constant<T>(T value) implements SimpleVersionedSerializer<T> {
    @Override
    public int getVersion() {
      return 1;
    }

    @Override
    public byte[] serialize(T same) {
      return new byte[0];
    }

    @Override
    public T deserialize(int version, byte[] nothing) {
      return value;
    }
  }
}
