package dev.millrace.runtime.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.format.MessageDeserializer;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.socket.SocketSource.Nothing;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.RowData;
import org.apache.flink.util.Collector;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.UserCodeClassLoader;
import org.jspecify.annotations.Nullable;

/** Decodes the lines that have been received. */
final class SocketReader implements SourceReader<RowData, Nothing> {
  private final SourceReaderContext context;
  private final Server server;
  private final DeserializationSchema<RowData> format;
  private final LineReceiver receiver;
  private final Thread thread;
  private final boolean connects;

  SocketReader(SourceReaderContext context, Server server, DeserializationSchema<RowData> format)
      throws Exception {
    this.context = context;
    this.server = server;
    this.format = format;
    this.receiver = new LineReceiver(server);
    this.thread = new Thread(receiver, "Socket " + server.address());
    this.connects = context.getIndexOfSubtask() == 0;
    if (format instanceof MessageDeserializer own) {
      own.openForLines(server.address(), context.metricGroup());
    } else {
      format.open(new FormatContext(context));
    }
  }

  @Override
  public void start() {
    if (connects) {
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public InputStatus pollNext(ReaderOutput<RowData> output) throws Exception {
    LineReceiver.Event event = connects ? receiver.poll() : new LineReceiver.End(null);
    if (event instanceof LineReceiver.Line line) {
      context.metricGroup().getIOMetricGroup().getNumRecordsInCounter().inc();
      decode(line, new Rows(output));
      return InputStatus.MORE_AVAILABLE;
    }
    if (event instanceof LineReceiver.End end) {
      if (end.failure() != null) {
        ExceptionUtils.rethrowException(end.failure());
      }
      return InputStatus.END_OF_INPUT;
    }
    return InputStatus.NOTHING_AVAILABLE;
  }

  private void decode(LineReceiver.Line line, Rows rows) throws IOException {
    if (format instanceof MessageDeserializer own) {
      own.deserialize(line.text(), line.number(), rows);
      return;
    }
    try {
      format.deserialize(line.text(), rows);
    } catch (IOException | RuntimeException e) {
      // Flink's formats wrap whatever the operators after them throw, which is no fault of the
      // line.
      if (rows.failure != null) {
        throw rows.failure;
      }
      String problem =
          BadValue.show(new String(line.text(), UTF_8))
              + " cannot be read: "
              + org.apache.commons.lang3.exception.ExceptionUtils.getRootCauseMessage(e);
      throw new DataException(server.origin().describe(line.number(), problem), e);
    }
  }

  @Override
  public CompletableFuture<Void> isAvailable() {
    return receiver.available();
  }

  @Override
  public List<Nothing> snapshotState(long checkpoint) {
    return List.of();
  }

  @Override
  public void addSplits(List<Nothing> splits) {}

  @Override
  public void notifyNoMoreSplits() {}

  @Override
  public void close() {
    thread.interrupt();
  }

  private static final class Rows implements Collector<RowData> {
    private final ReaderOutput<RowData> output;
    private @Nullable RuntimeException failure;

    Rows(ReaderOutput<RowData> output) {
      this.output = output;
    }

    @Override
    public void collect(RowData row) {
      try {
        output.collect(row);
      } catch (RuntimeException e) {
        failure = e;
        throw e;
      }
    }

    @Override
    public void close() {}
  }

  private record FormatContext(SourceReaderContext reader)
      implements DeserializationSchema.InitializationContext {
    @Override
    public MetricGroup getMetricGroup() {
      return reader.metricGroup();
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
      return reader.getUserCodeClassLoader();
    }
  }
}
