package dev.millrace.runtime.format;

import dev.millrace.runtime.Tally;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.SimpleCounter;
import org.apache.flink.table.data.RowData;

/** Writes rows into files, each of which starts with the format's header. */
public record FileWriterFactory(RowPrinter printer) implements BulkWriter.Factory<RowData> {
  private static final int BATCH_LENGTH = 32 * 1024;

  @Override
  public BulkWriter<RowData> create(FSDataOutputStream file) throws IOException {
    return create(file, new SimpleCounter());
  }

  /** These writers with counts for the summary, since Flink gives a file's writer no metrics. */
  public BulkWriter.Factory<RowData> countingIn(MetricGroup metrics) {
    Counter escapedFormulas = Tally.ESCAPED_FORMULAS.counter(metrics, printer.shared().relation());
    return file -> create(file, escapedFormulas);
  }

  private BulkWriter<RowData> create(FSDataOutputStream file, Counter escapedFormulas)
      throws IOException {
    RowOutput output = new RowOutput(printer, true, escapedFormulas);
    Writer encoded = new OutputStreamWriter(file, output.charset());
    output.header();
    return new BulkWriter<>() {
      @Override
      public void addElement(RowData row) throws IOException {
        output.row(row);
        if (output.length() >= BATCH_LENGTH) {
          encoded.write(output.take(0));
        }
      }

      @Override
      public void flush() throws IOException {
        encoded.write(output.take(0));
        encoded.flush();
      }

      @Override
      public void finish() throws IOException {
        flush();
      }
    };
  }
}
