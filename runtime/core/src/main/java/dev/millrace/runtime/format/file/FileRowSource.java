package dev.millrace.runtime.format.file;

import dev.millrace.runtime.DataException;
import java.io.IOException;
import java.time.Duration;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.DynamicParallelismInference;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a set of files. Nothing is looked at until the job starts.
 *
 * @param monitorInterval how often to look for new files, or null to end after those found first
 * @param limit the most rows that are wanted of each reader
 */
record FileRowSource(
    FileInput input, long splitSize, @Nullable Duration monitorInterval, long limit)
    implements Source<RowData, FileSplit, Backlog>, DynamicParallelismInference {

  @Override
  public Boundedness getBoundedness() {
    return monitorInterval == null ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public int inferParallelism(DynamicParallelismInference.Context context) {
    try {
      long splits =
          input.files().list().stream()
              .mapToLong(
                  file ->
                      input.isSeekable(file.path())
                          ? Math.max(1, Math.round((double) file.size() / splitSize))
                          : 1)
              .sum();
      return (int) Math.max(1, Math.min(splits, context.getParallelismInferenceUpperBound()));
    } catch (IOException | DataException e) {
      return 1; // The enumerator is about to meet the same fault, and reports it.
    }
  }

  @Override
  public SourceReader<RowData, FileSplit> createReader(SourceReaderContext context) {
    return new FileRowReader(context, input, limit);
  }

  @Override
  public SplitEnumerator<FileSplit, Backlog> createEnumerator(
      SplitEnumeratorContext<FileSplit> context) {
    return restoreEnumerator(context, Backlog.NEW);
  }

  @Override
  public SplitEnumerator<FileSplit, Backlog> restoreEnumerator(
      SplitEnumeratorContext<FileSplit> context, Backlog backlog) {
    return new SplitDealer(context, new Cutter(input, splitSize), monitorInterval, backlog);
  }

  @Override
  public SimpleVersionedSerializer<FileSplit> getSplitSerializer() {
    return StateSerializers.SPLIT;
  }

  @Override
  public SimpleVersionedSerializer<Backlog> getEnumeratorCheckpointSerializer() {
    return StateSerializers.BACKLOG;
  }
}
