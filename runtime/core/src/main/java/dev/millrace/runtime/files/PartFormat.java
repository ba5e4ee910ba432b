package dev.millrace.runtime.files;

import dev.millrace.runtime.format.FileWriterFactory;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.UnaryOperator;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.RowData;

/**
 * How rows become part files.
 *
 * @param ending of each file's name, with its dot
 * @param maxBytes a file that has grown to this size takes no more rows
 */
record PartFormat(
    BulkWriter.Factory<RowData> format, Partitioning partitioning, String ending, long maxBytes)
    implements Serializable {

  /** Asking a local file for its size is a system call, too dear to make for each row. */
  static final int ROWS_BETWEEN_SIZE_CHECKS = 1024;

  /** Makes writers that take the sink's whole rows. */
  BulkWriter.Factory<RowData> writers(MetricGroup metrics) {
    BulkWriter.Factory<RowData> counted =
        format instanceof FileWriterFactory own ? own.countingIn(metrics) : format;
    return out -> {
      BulkWriter<RowData> writer = counted.create(out);
      UnaryOperator<RowData> fileRows = partitioning.fileRows();
      return new BulkWriter<>() {
        @Override
        public void addElement(RowData row) throws IOException {
          writer.addElement(fileRows.apply(row));
        }

        @Override
        public void flush() throws IOException {
          writer.flush();
        }

        @Override
        public void finish() throws IOException {
          writer.finish();
        }
      };
    };
  }
}
