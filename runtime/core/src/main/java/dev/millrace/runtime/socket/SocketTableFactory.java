package dev.millrace.runtime.socket;

import dev.millrace.runtime.format.RecordDecodingFormat;
import dev.millrace.runtime.format.RecordLimit;
import dev.millrace.runtime.format.SharedOptions;
import dev.millrace.runtime.format.value.Spelling;
import java.nio.charset.Charset;
import java.util.Set;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.connector.format.DecodingFormat;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.connector.source.ScanTableSource;
import org.apache.flink.table.connector.source.SourceProvider;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.DataType;

/** Makes the source of a spec's {@code connector: socket}. */
public final class SocketTableFactory implements DynamicTableSourceFactory {
  public static final String IDENTIFIER = "millrace-socket";

  private static final ConfigOption<String> HOSTNAME =
      ConfigOptions.key("hostname").stringType().noDefaultValue();
  private static final ConfigOption<Integer> PORT =
      ConfigOptions.key("port").intType().noDefaultValue();
  private static final ConfigOption<MemorySize> MAX_LINE_SIZE =
      ConfigOptions.key("max-line-size")
          .memoryType()
          .defaultValue(SharedOptions.MAX_RECORD_SIZE.defaultValue());

  @Override
  public DynamicTableSource createDynamicTableSource(Context table) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, table);
    DecodingFormat<DeserializationSchema<RowData>> format =
        helper.discoverDecodingFormat(DeserializationFormatFactory.class, FactoryUtil.FORMAT);
    helper.validate();
    ReadableConfig options = helper.getOptions();
    int port = options.get(PORT);
    if (port < 1 || port > 65535) {
      throw new ValidationException("port must be between 1 and 65535, not " + port + ".");
    }
    if (options.get(HOSTNAME).isBlank()) {
      throw new ValidationException("hostname must not be empty.");
    }
    if (format instanceof RecordDecodingFormat own) {
      checkLineBreaks(own.format().spelling());
    }
    Server server =
        new Server(
            table.getObjectIdentifier().getObjectName(),
            options.get(HOSTNAME),
            port,
            RecordLimit.of(options.get(MAX_LINE_SIZE), MAX_LINE_SIZE.key()));
    return new SocketTable(server, format, table.getPhysicalRowDataType());
  }

  /** Lines are cut apart as bytes, before they are decoded. */
  private static void checkLineBreaks(Spelling spelling) {
    if (!new String(new byte[] {'\r', '\n'}, Charset.forName(spelling.charset())).equals("\r\n")) {
      throw new ValidationException(
          "%s '%s' cannot be read from a socket, whose lines must end as they do in ASCII."
              .formatted(spelling.option("charset"), spelling.charset()));
    }
  }

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(HOSTNAME, PORT, FactoryUtil.FORMAT);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(MAX_LINE_SIZE);
  }

  private record SocketTable(
      Server server, DecodingFormat<DeserializationSchema<RowData>> format, DataType physical)
      implements ScanTableSource {
    @Override
    public ScanRuntimeProvider getScanRuntimeProvider(ScanContext context) {
      return SourceProvider.of(
          new SocketSource(server, format.createRuntimeDecoder(context, physical)));
    }

    @Override
    public ChangelogMode getChangelogMode() {
      return format.getChangelogMode();
    }

    @Override
    public DynamicTableSource copy() {
      return new SocketTable(server, format, physical);
    }

    @Override
    public String asSummaryString() {
      return "Socket";
    }
  }
}
