package dev.millrace.runtime.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.millrace.runtime.format.RowPrinter;
import dev.millrace.runtime.format.SharedOptions;
import java.io.IOException;
import java.io.Writer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.types.logical.RowType;

/** Writes rows as JSON, an object a line. */
record JsonPrinter(JsonOptions options, RowType type) implements RowPrinter {
  @Override
  public SharedOptions shared() {
    return options.shared();
  }

  @Override
  public Lines open(Writer out, boolean inFile, Counter escapedFormulas) throws IOException {
    JsonGenerator json = Jackson.FACTORY.createGenerator(out);
    JsonValuePrinter printer = JsonValuePrinter.of(type, shared().spelling(), options.nulls());
    return row -> {
      printer.print(row, json);
      json.writeRaw('\n');
      json.flush();
    };
  }
}
