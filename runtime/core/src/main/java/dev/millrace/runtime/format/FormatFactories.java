package dev.millrace.runtime.format;

import java.util.Set;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.SerializationFormatFactory;

/**
 * The factories that Flink looks for. Their methods clash, so each format needs a class of each.
 */
public abstract class FormatFactories implements Factory {
  protected final TextFormat format;

  protected FormatFactories(TextFormat format) {
    this.format = format;
  }

  @Override
  public final String factoryIdentifier() {
    return format.identifier();
  }

  @Override
  public final Set<ConfigOption<?>> requiredOptions() {
    return Set.of();
  }

  @Override
  public final Set<ConfigOption<?>> optionalOptions() {
    return format.options();
  }

  /** Reads and writes messages. Millrace's file source finds its format through this one too. */
  public abstract static class ForMessages extends FormatFactories
      implements DeserializationFormatFactory, SerializationFormatFactory {
    protected ForMessages(TextFormat format) {
      super(format);
    }

    @Override
    public final DecodingFormat<DeserializationSchema<RowData>> createDecodingFormat(
        DynamicTableFactory.Context table, ReadableConfig options) {
      return new RecordDecodingFormat(format.reader(table, options));
    }

    @Override
    public final EncodingFormat<SerializationSchema<RowData>> createEncodingFormat(
        DynamicTableFactory.Context table, ReadableConfig options) {
      return new RowEncodingFormat<>(
          format.printer(table, options).andThen(MessageSerializer::new));
    }
  }

  /** Writes files. */
  public abstract static class ForWritingFiles extends FormatFactories
      implements BulkWriterFormatFactory {
    protected ForWritingFiles(TextFormat format) {
      super(format);
    }

    @Override
    public final EncodingFormat<BulkWriter.Factory<RowData>> createEncodingFormat(
        DynamicTableFactory.Context table, ReadableConfig options) {
      return new RowEncodingFormat<>(
          format.printer(table, options).andThen(FileWriterFactory::new));
    }
  }
}
