package dev.millrace.runtime.format.csv;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.millrace.runtime.format.RowPrinter;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.ValuePrinter;
import java.io.Writer;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/** Writes rows as CSV. */
record CsvPrinter(CsvOptions options, RowType type) implements RowPrinter {
  @Override
  public String relation() {
    return options.relation();
  }

  @Override
  public Spelling spelling() {
    return options.spelling();
  }

  @Override
  public Lines open(Writer out, boolean inFile, Counter escapedFormulas) {
    CsvWriter csv =
        CsvWriter.builder()
            .fieldSeparator(options.dialect().written())
            .quoteStrategy(QuoteStrategies.EMPTY)
            .lineDelimiter(LineDelimiter.LF)
            .bufferSize(0)
            .build(out);
    int width = type.getFieldCount();
    RowData.FieldGetter[] getters = new RowData.FieldGetter[width];
    ValuePrinter[] printers = new ValuePrinter[width];
    for (int i = 0; i < width; i++) {
      getters[i] = RowData.createFieldGetter(type.getTypeAt(i), i);
      printers[i] = ValuePrinter.of(type.getTypeAt(i), spelling());
    }
    return new Lines() {
      @Override
      public void header() {
        if (options.hasHeader(inFile)) {
          csv.writeRecord(type.getFieldNames());
        }
      }

      @Override
      public void row(RowData row) {
        String[] cells = new String[width];
        for (int i = 0; i < width; i++) {
          Object value = getters[i].getFieldOrNull(row);
          cells[i] = value == null ? null : printers[i].print(value);
        }
        csv.writeRecord(cells);
      }
    };
  }
}
