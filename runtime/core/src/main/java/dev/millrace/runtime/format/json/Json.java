package dev.millrace.runtime.format.json;

import dev.millrace.runtime.format.FormatFactories;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RowPrinter;
import dev.millrace.runtime.format.TextFormat;
import dev.millrace.runtime.format.file.CompactionFormatFactory;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.logical.RowType;

/** The {@code json} format, and the factories through which Flink finds it. */
public final class Json implements TextFormat {
  public static final String IDENTIFIER = IDENTIFIER_PREFIX + "json";

  @Override
  public String identifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> options() {
    return JsonOptions.all();
  }

  @Override
  public RecordFormat reader(DynamicTableFactory.Context table, ReadableConfig options) {
    return new JsonFormat(JsonOptions.of(table, options));
  }

  @Override
  public Function<RowType, RowPrinter> printer(
      DynamicTableFactory.Context table, ReadableConfig options) {
    JsonOptions checked = JsonOptions.of(table, options);
    checked.shared().checkWritable();
    return type -> new JsonPrinter(checked, type);
  }

  public static final class Messages extends FormatFactories.ForMessages {
    public Messages() {
      super(new Json());
    }
  }

  public static final class FileWriters extends FormatFactories.ForWritingFiles {
    public FileWriters() {
      super(new Json());
    }
  }

  public static final class Compaction extends CompactionFormatFactory {
    public Compaction() {
      super(new Json());
    }
  }
}
