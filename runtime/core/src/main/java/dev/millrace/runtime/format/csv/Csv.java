package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.FormatFactories;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RowPrinter;
import dev.millrace.runtime.format.TextFormat;
import dev.millrace.runtime.format.file.CompactionFormatFactory;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.logical.RowType;

/** The {@code csv} format, and the factories through which Flink finds it. */
public final class Csv implements TextFormat {
  public static final String IDENTIFIER = IDENTIFIER_PREFIX + "csv";

  private static final Pattern LOOKS_NULL =
      Pattern.compile("(?i)null|nil|none|nan|#?n/?a|\\\\N|[-?.]");

  /** Whether a cell is one of the usual spellings of a missing value. */
  public static boolean looksNull(String cell) {
    return LOOKS_NULL.matcher(cell).matches();
  }

  @Override
  public String identifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> options() {
    return CsvOptions.all();
  }

  @Override
  public RecordFormat reader(DynamicTableFactory.Context table, ReadableConfig options) {
    return new CsvFormat(CsvOptions.of(table, options));
  }

  @Override
  public Function<RowType, RowPrinter> printer(
      DynamicTableFactory.Context table, ReadableConfig options) {
    CsvOptions checked = CsvOptions.of(table, options);
    checked.shared().checkWritable();
    return type -> new CsvPrinter(checked, type);
  }

  public static final class Messages extends FormatFactories.ForMessages {
    public Messages() {
      super(new Csv());
    }
  }

  public static final class FileWriters extends FormatFactories.ForWritingFiles {
    public FileWriters() {
      super(new Csv());
    }
  }

  public static final class Compaction extends CompactionFormatFactory {
    public Compaction() {
      super(new Csv());
    }
  }
}
