package dev.millrace.runtime.format.file;

import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.PARTITION_DEFAULT_NAME;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.PATH;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SOURCE_MONITOR_INTERVAL;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SOURCE_PATH_REGEX_PATTERN;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SOURCE_REPORT_STATISTICS;

import dev.millrace.runtime.format.RecordDecodingFormat;
import dev.millrace.runtime.format.TextFormat;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.connector.file.table.FileSystemTableFactory;
import org.apache.flink.connector.file.table.FileSystemTableSource;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.source.DynamicTableSource;
import org.apache.flink.table.factories.DeserializationFormatFactory;
import org.apache.flink.table.factories.DynamicTableSourceFactory;
import org.apache.flink.table.factories.FactoryUtil;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Makes the source of a spec's {@code connector: filesystem}. */
public final class FileTableFactory implements DynamicTableSourceFactory {
  public static final String IDENTIFIER = "millrace-file-source";

  static final ConfigOption<MemorySize> SPLIT_SIZE =
      ConfigOptions.key("source.split-size").memoryType().defaultValue(MemorySize.ofMebiBytes(8));

  private static final long NEVER_SPLIT = 1L << 60;

  @Override
  public DynamicTableSource createDynamicTableSource(Context table) {
    FactoryUtil.TableFactoryHelper helper = FactoryUtil.createTableFactoryHelper(this, table);
    ReadableConfig options = helper.getOptions();
    FactoryUtil.validateFactoryOptions(this, options);
    FileSet files = files(table, options);
    if (!isOwn(options.get(FactoryUtil.FORMAT))) {
      DynamicTableSource flink = new FileSystemTableFactory().createDynamicTableSource(table);
      RowType columns = (RowType) table.getPhysicalRowDataType().getLogicalType();
      return new PathCheckedTable(
          (FileSystemTableSource) flink,
          files,
          "avro".equals(options.get(FactoryUtil.FORMAT)) ? new AvroUnits(columns, files) : null);
    }
    RecordDecodingFormat decoding =
        (RecordDecodingFormat)
            helper.discoverDecodingFormat(DeserializationFormatFactory.class, FactoryUtil.FORMAT);
    helper.validate();
    FileTableSource source =
        new FileTableSource(
            files,
            decoding.format(),
            (RowType) table.getPhysicalRowDataType().getLogicalType(),
            options,
            splitSize(table, options));
    if (table.getConfiguration().get(Rehearsal.WANTED)) {
      Rehearsal.start(source.input());
    }
    return source;
  }

  /** Whether a table with these options is files in a format of Millrace's own. */
  public static boolean readsText(Map<String, String> options) {
    return IDENTIFIER.equals(options.get(FactoryUtil.CONNECTOR.key()))
        && isOwn(options.get(FactoryUtil.FORMAT.key()));
  }

  /**
   * Files with event times are read whole, side by side. If all readers took parts of the first,
   * its end would move the watermark past the beginning of every other.
   */
  private static long splitSize(Context table, ReadableConfig options) {
    boolean hasWatermark =
        !table.getCatalogTable().getResolvedSchema().getWatermarkSpecs().isEmpty();
    return hasWatermark && options.getOptional(SPLIT_SIZE).isEmpty()
        ? NEVER_SPLIT
        : options.get(SPLIT_SIZE).getBytes();
  }

  private static boolean isOwn(@Nullable String format) {
    return format != null && format.startsWith(TextFormat.IDENTIFIER_PREFIX);
  }

  private static FileSet files(Context table, ReadableConfig options) {
    check(options);
    return new FileSet(
        table.getObjectIdentifier().getObjectName(),
        path(options.get(PATH)),
        options.get(SOURCE_PATH_REGEX_PATTERN),
        options.get(PARTITION_DEFAULT_NAME));
  }

  private static Path path(String text) {
    if (text.isBlank()) {
      throw new ValidationException("path must not be empty.");
    }
    try {
      return new Path(text);
    } catch (IllegalArgumentException e) {
      throw new ValidationException("path is neither a file's path nor a URI: " + e.getMessage());
    }
  }

  private static void check(ReadableConfig options) {

    if (options.get(SPLIT_SIZE).getBytes() == 0) {
      throw new ValidationException(SPLIT_SIZE.key() + " must be more than 0.");
    }
    if (options
        .getOptional(SOURCE_MONITOR_INTERVAL)
        .filter(every -> every.toMillis() < 1)
        .isPresent()) {
      throw new ValidationException(SOURCE_MONITOR_INTERVAL.key() + " must be at least 1ms.");
    }
    try {
      options.getOptional(SOURCE_PATH_REGEX_PATTERN).ifPresent(Pattern::compile);
    } catch (PatternSyntaxException e) {
      throw new ValidationException(
          SOURCE_PATH_REGEX_PATTERN.key() + " is not a regular expression: " + e.getDescription());
    }
  }

  @Override
  public String factoryIdentifier() {
    return IDENTIFIER;
  }

  @Override
  public Set<ConfigOption<?>> requiredOptions() {
    return Set.of(PATH, FactoryUtil.FORMAT);
  }

  @Override
  public Set<ConfigOption<?>> optionalOptions() {
    return Set.of(
        PARTITION_DEFAULT_NAME,
        SOURCE_MONITOR_INTERVAL,
        SOURCE_PATH_REGEX_PATTERN,
        SOURCE_REPORT_STATISTICS,
        SPLIT_SIZE);
  }
}
