package dev.millrace.runtime.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintStream;
import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.table.connector.RuntimeConverter;
import org.apache.flink.table.data.RowData;

/** Prints whole lines in batches, since a write for each row would take most of a job's time. */
record PrintSink(String label, RowText text, boolean standardError) implements Sink<RowData> {
  private static final int BATCH_CHARACTERS = 16_384;
  private static final long LONGEST_WAIT_MILLIS = 20;

  @Override
  public SinkWriter<RowData> createWriter(WriterInitContext context) {
    text.converter()
        .open(RuntimeConverter.Context.create(context.getUserCodeClassLoader().asClassLoader()));
    return new Writer(context.getProcessingTimeService());
  }

  private final class Writer implements SinkWriter<RowData> {
    private final StringBuilder lines = new StringBuilder();
    private final ProcessingTimeService timers;
    private boolean timerSet;

    Writer(ProcessingTimeService timers) {
      this.timers = timers;
    }

    @Override
    public void write(RowData row, Context context) {
      text.append(lines.append(label).append(label.isEmpty() ? "" : "> "), row);
      lines.append('\n');
      if (lines.length() >= BATCH_CHARACTERS) {
        print();
      } else if (!timerSet) {
        timerSet = true;
        var unused =
            timers.registerTimer(
                timers.getCurrentProcessingTime() + LONGEST_WAIT_MILLIS,
                time -> {
                  timerSet = false;
                  print();
                });
      }
    }

    @Override
    public void flush(boolean endOfInput) {
      print();
    }

    @Override
    public void close() {
      print();
    }

    private void print() {
      if (!lines.isEmpty()) {
        PrintStream stream = standardError ? System.err : System.out;
        stream.writeBytes(lines.toString().getBytes(UTF_8));
        stream.flush();
        lines.setLength(0);
      }
    }
  }
}
