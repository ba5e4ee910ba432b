package dev.millrace.runtime.format;

import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.factories.BulkWriterFormatFactory;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.format.EncodingFormat;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.factories.Factory;
import org.apache.flink.table.factories.SerializationFormatFactory;
import org.apache.flink.table.types.logical.RowType;

/**
 * The factories that Flink looks for. Their methods clash, so each format needs a class of each.
 */
public abstract class FormatFactories implements Factory {
  private final TextFormat format;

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

  protected final RecordFormat reader(DynamicTableFactory.Context table, ReadableConfig options) {
    return format.reader(table, parsed(options));
  }

  protected final Function<RowType, RowPrinter> printer(
      DynamicTableFactory.Context table, ReadableConfig options) {
    return format.printer(table, parsed(options));
  }

  /** Flink's own check would name an option without its format, and not say what it takes. */
  private ReadableConfig parsed(ReadableConfig options) {
    for (ConfigOption<?> option : format.options()) {
      try {
        options.getOptional(option);
      } catch (IllegalArgumentException e) {
        String name = format.identifier().substring(TextFormat.IDENTIFIER_PREFIX.length());
        throw new ValidationException(
            "%s.%s has a wrong value: %s"
                .formatted(
                    name, option.key(), Objects.requireNonNullElse(e.getCause(), e).getMessage()));
      }
    }
    return options;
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
      return new RecordDecodingFormat(reader(table, options));
    }

    @Override
    public final EncodingFormat<SerializationSchema<RowData>> createEncodingFormat(
        DynamicTableFactory.Context table, ReadableConfig options) {
      return new RowEncodingFormat<>(printer(table, options).andThen(MessageSerializer::new));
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
      return new RowEncodingFormat<>(printer(table, options).andThen(FileWriterFactory::new));
    }
  }
}
