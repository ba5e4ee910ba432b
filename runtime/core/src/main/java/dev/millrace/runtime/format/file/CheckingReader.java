package dev.millrace.runtime.format.file;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.connector.file.src.FileSourceSplit;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.table.data.RowData;

/** One of Flink's readers of Avro files, which looks at each file's units first. */
record CheckingReader(SourceReader<RowData, FileSourceSplit> flink, AvroUnits units)
    implements SourceReader<RowData, FileSourceSplit> {
  @Override
  public void addSplits(List<FileSourceSplit> splits) {
    splits.forEach(split -> units.check(split.path()));
    flink.addSplits(splits);
  }

  @Override
  public void start() {
    flink.start();
  }

  @Override
  public InputStatus pollNext(ReaderOutput<RowData> output) throws Exception {
    return flink.pollNext(output);
  }

  @Override
  public List<FileSourceSplit> snapshotState(long checkpoint) {
    return flink.snapshotState(checkpoint);
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return flink.isAvailable();
  }

  @Override
  public void notifyNoMoreSplits() {
    flink.notifyNoMoreSplits();
  }

  @Override
  public void pauseOrResumeSplits(Collection<String> pause, Collection<String> resume) {
    flink.pauseOrResumeSplits(pause, resume);
  }

  @Override
  public void close() throws Exception {
    flink.close();
  }
}
