package dev.millrace.runtime.format.file;

import dev.millrace.runtime.Tally;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Reads splits on the task's own thread, which spares each row the trip from another core. */
final class FileRowReader implements SourceReader<RowData, FileSplit> {
  private final SourceReaderContext context;
  private final FileInput input;
  private final Counter emptyLines;
  private final Counter rowsIn;
  private final Counter bytesIn;
  private final Deque<FileSplit> splits = new ArrayDeque<>();
  private CompletableFuture<Void> available = new CompletableFuture<>();
  private @Nullable SplitRows current;
  private long countedOffset;
  private long rowsWanted;
  private boolean noMoreSplits;

  FileRowReader(SourceReaderContext context, FileInput input, long limit) {
    this.context = context;
    this.input = input;
    this.rowsWanted = limit;
    this.emptyLines = Tally.SKIPPED_LINES.counter(context.metricGroup(), input.files().relation());
    this.rowsIn = context.metricGroup().getIOMetricGroup().getNumRecordsInCounter();
    this.bytesIn = context.metricGroup().getIOMetricGroup().getNumBytesInCounter();
  }

  @Override
  public void start() {
    if (splits.isEmpty()) {
      context.sendSplitRequest();
    }
  }

  @Override
  public InputStatus pollNext(ReaderOutput<RowData> output) throws IOException {
    if (rowsWanted == 0) {
      return InputStatus.END_OF_INPUT;
    }
    if (current == null) {
      if (splits.isEmpty()) {
        return noMoreSplits ? InputStatus.END_OF_INPUT : nothingAvailable();
      }
      countedOffset = splits.element().from().offset();
      current = SplitRows.open(input, splits.remove(), emptyLines);
    }
    RowData row = current.next();
    bytesIn.inc(current.offset() - countedOffset);
    countedOffset = current.offset();
    if (row != null) {
      rowsWanted--;
      rowsIn.inc();
      output.collect(row);
    } else {
      close();
      start();
    }
    return InputStatus.MORE_AVAILABLE;
  }

  private InputStatus nothingAvailable() {
    if (available.isDone()) {
      available = new CompletableFuture<>();
    }
    return InputStatus.NOTHING_AVAILABLE;
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return available;
  }

  @Override
  public void addSplits(List<FileSplit> more) {
    splits.addAll(more);
    available.complete(null);
  }

  @Override
  public void notifyNoMoreSplits() {
    noMoreSplits = true;
    available.complete(null);
  }

  @Override
  public List<FileSplit> snapshotState(long checkpoint) {
    return Stream.concat(Stream.ofNullable(current).map(SplitRows::rest), splits.stream()).toList();
  }

  @Override
  public void close() throws IOException {
    if (current != null) {
      current.close();
      current = null;
    }
  }
}
