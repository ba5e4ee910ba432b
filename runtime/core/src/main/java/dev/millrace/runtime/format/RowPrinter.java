package dev.millrace.runtime.format;

import dev.millrace.runtime.format.value.BadValue;
import java.io.IOException;
import java.io.Serializable;
import java.io.Writer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.RowData;

/** One of Millrace's formats with its options and columns, as rows are written in it. */
public interface RowPrinter extends Serializable {
  SharedOptions shared();

  /** Starts to write the rows of one file, or of many messages. */
  Lines open(Writer out, boolean inFile, Counter escapedFormulas) throws IOException;

  /** Writes lines, each with its line feed. They are with the writer when a call returns. */
  interface Lines {
    /** Writes what goes before the rows of a file or a message, if anything. */
    default void header() throws IOException, BadValue {}

    void row(RowData row) throws IOException, BadValue;
  }
}
