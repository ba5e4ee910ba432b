package dev.millrace.runtime.files;

import java.io.IOException;
import java.util.function.Supplier;
import org.apache.flink.api.connector.sink2.Committer;
import org.apache.flink.api.connector.sink2.CommitterInitContext;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.SupportsCommitter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.connector.file.sink.FileSink;
import org.apache.flink.connector.file.sink.FileSinkCommittable;
import org.apache.flink.core.fs.Path;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.groups.UnregisteredMetricsGroup;
import org.apache.flink.streaming.api.functions.sink.filesystem.OutputFileConfig;
import org.apache.flink.streaming.api.functions.sink.filesystem.PartFileInfo;
import org.apache.flink.streaming.api.functions.sink.filesystem.rollingpolicies.CheckpointRollingPolicy;
import org.apache.flink.table.data.RowData;

/**
 * A file sink in streaming mode: Flink's {@link FileSink}, which commits exactly once. Every
 * checkpoint closes the open files, so the writer has no state.
 *
 * <p>Flink 2.2.1 opens the file system to make its sink's serializers while it plans. This class
 * puts that off until the job runs, so that a build needs no S3 or HDFS.
 */
record StreamingOutput(Destination destination, PartFormat format, RunId run)
    implements Sink<RowData>, SupportsCommitter<FileSinkCommittable> {

  @Override
  public SinkWriter<RowData> createWriter(WriterInitContext task) throws IOException {
    if (task.getRestoredCheckpointId().isEmpty()
        && task.getTaskInfo().getIndexOfThisSubtask() == 0) {
      // Repeats the launcher's check, on a machine that is sure to see the file system.
      Output.of(destination).prepare(run);
    }
    return fileSink(task.metricGroup()).createWriter(task);
  }

  @Override
  public Committer<FileSinkCommittable> createCommitter(CommitterInitContext task)
      throws IOException {
    return fileSink(new UnregisteredMetricsGroup()).createCommitter(task);
  }

  @Override
  public SimpleVersionedSerializer<FileSinkCommittable> getCommittableSerializer() {
    return new LateSerializer(
        () -> fileSink(new UnregisteredMetricsGroup()).getCommittableSerializer());
  }

  private FileSink<RowData> fileSink(MetricGroup metrics) {
    return FileSink.forBulkFormat(new Path(destination.path()), format.writers(metrics))
        .withBucketAssigner(format.partitioning())
        .withRollingPolicy(new Rolling(format.maxBytes()))
        .withOutputFileConfig(new OutputFileConfig(run.filePrefix(), format.ending()))
        .build();
  }

  private record LateSerializer(Supplier<SimpleVersionedSerializer<FileSinkCommittable>> real)
      implements SimpleVersionedSerializer<FileSinkCommittable> {
    @Override
    public int getVersion() {
      return real.get().getVersion();
    }

    @Override
    public byte[] serialize(FileSinkCommittable file) throws IOException {
      return real.get().serialize(file);
    }

    @Override
    public FileSinkCommittable deserialize(int version, byte[] bytes) throws IOException {
      return real.get().deserialize(version, bytes);
    }
  }

  private static final class Rolling extends CheckpointRollingPolicy<RowData, String> {
    private static final long serialVersionUID = 1L;

    private final long maxBytes;
    private long rows;

    Rolling(long maxBytes) {
      this.maxBytes = maxBytes;
    }

    @Override
    public boolean shouldRollOnEvent(PartFileInfo<String> file, RowData row) throws IOException {
      return ++rows % PartFormat.ROWS_BETWEEN_SIZE_CHECKS == 0 && file.getSize() >= maxBytes;
    }

    @Override
    public boolean shouldRollOnProcessingTime(PartFileInfo<String> file, long now) {
      return false;
    }
  }
}
