package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.RowPrinter;
import dev.millrace.runtime.format.SharedOptions;
import java.io.Writer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.types.logical.RowType;

/** Writes rows as CSV. */
record CsvPrinter(CsvOptions options, RowType type) implements RowPrinter {
  @Override
  public SharedOptions shared() {
    return options.shared();
  }

  @Override
  public Lines open(Writer out, boolean inFile, Counter escapedFormulas) {
    return new CsvLines(options, type, options.hasHeader(inFile), out, escapedFormulas);
  }
}
