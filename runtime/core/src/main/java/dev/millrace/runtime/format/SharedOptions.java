package dev.millrace.runtime.format;

import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.TimePatterns;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/**
 * The checked options that {@code csv} and {@code json} both take.
 *
 * @param relation the name of the source or sink
 */
public record SharedOptions(String relation, Spelling spelling, RecordLimit sizeLimit)
    implements Serializable {
  public static final ConfigOption<MemorySize> MAX_RECORD_SIZE =
      ConfigOptions.key("max-record-size").memoryType().defaultValue(MemorySize.ofMebiBytes(16));

  private static final ConfigOption<String> CHARSET =
      ConfigOptions.key("charset").stringType().defaultValue("UTF-8");
  private static final ConfigOption<String> DECIMAL_SEPARATOR =
      ConfigOptions.key("decimal-separator").stringType().noDefaultValue();
  private static final ConfigOption<String> DATE_FORMAT =
      ConfigOptions.key("date-format").stringType().noDefaultValue();
  private static final ConfigOption<String> TIMESTAMP_FORMAT =
      ConfigOptions.key("timestamp-format").stringType().noDefaultValue();
  private static final ConfigOption<Boolean> IGNORE_PARSE_ERRORS =
      ConfigOptions.key("ignore-parse-errors").booleanType().defaultValue(false);

  private static final Set<LogicalTypeRoot> WITHOUT_TEXT_FORM =
      Set.of(
          LogicalTypeRoot.RAW,
          LogicalTypeRoot.SYMBOL,
          LogicalTypeRoot.DESCRIPTOR,
          LogicalTypeRoot.DISTINCT_TYPE,
          LogicalTypeRoot.TIMESTAMP_WITH_TIME_ZONE);

  /** The shared options, and a format's own. */
  public static Set<ConfigOption<?>> and(ConfigOption<?>... own) {
    Set<ConfigOption<?>> all = new HashSet<>(List.of(own));
    Collections.addAll(
        all,
        MAX_RECORD_SIZE,
        CHARSET,
        DECIMAL_SEPARATOR,
        DATE_FORMAT,
        TIMESTAMP_FORMAT,
        IGNORE_PARSE_ERRORS);
    return all;
  }

  public static SharedOptions of(
      String format,
      DynamicTableFactory.Context table,
      ReadableConfig options,
      boolean isoTimestamps,
      boolean scientificDecimals) {
    checkTypes(format, table);
    return new SharedOptions(
        table.getObjectIdentifier().getObjectName(),
        spelling(format, table, options, isoTimestamps, scientificDecimals),
        RecordLimit.of(options.get(MAX_RECORD_SIZE), format + "." + MAX_RECORD_SIZE.key()));
  }

  /** Refuses a charset that Java can only read. */
  public void checkWritable() {
    if (!Charset.forName(spelling.charset()).canEncode()) {
      throw new ValidationException(
          "%s '%s' can be read, but not written."
              .formatted(spelling.option("charset"), spelling.charset()));
    }
  }

  private static Spelling spelling(
      String format,
      DynamicTableFactory.Context table,
      ReadableConfig options,
      boolean isoTimestamps,
      boolean scientificDecimals) {
    if (options.get(IGNORE_PARSE_ERRORS)) {
      throw new ValidationException(
          format
              + ".ignore-parse-errors would lose rows unseen. Use 'on-error: reject' on the source,"
              + " which keeps them in 'rejects'.");
    }
    String separator = options.get(DECIMAL_SEPARATOR);
    if (separator != null && !separator.equals(".") && !separator.equals(",")) {
      throw new ValidationException(
          "%s.decimal-separator must be '.' or ',', not '%s'.".formatted(format, separator));
    }
    options
        .getOptional(DATE_FORMAT)
        .ifPresent(pattern -> TimePatterns.check(format + ".date-format", pattern, false));
    options
        .getOptional(TIMESTAMP_FORMAT)
        .ifPresent(pattern -> TimePatterns.check(format + ".timestamp-format", pattern, true));
    String zone = table.getConfiguration().get(TableConfigOptions.LOCAL_TIME_ZONE);
    return new Spelling(
        format,
        charset(format, options.get(CHARSET)),
        separator == null ? null : separator.charAt(0),
        options.get(DATE_FORMAT),
        options.get(TIMESTAMP_FORMAT),
        zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
            ? ZoneOffset.UTC
            : ZoneId.of(zone).normalized(),
        isoTimestamps,
        scientificDecimals);
  }

  /** Refuses a table with a column that cannot be spelled as text. */
  private static void checkTypes(String format, DynamicTableFactory.Context table) {
    for (DataTypes.Field field : DataType.getFields(table.getPhysicalRowDataType())) {
      LogicalType type = field.getDataType().getLogicalType();
      if (lacksTextForm(type)) {
        throw new ValidationException(
            "The %s format cannot hold column '%s' of type %s."
                .formatted(format, field.getName(), type.asSummaryString()));
      }
    }
  }

  private static boolean lacksTextForm(LogicalType type) {
    return WITHOUT_TEXT_FORM.contains(type.getTypeRoot())
        || type.getChildren().stream().anyMatch(SharedOptions::lacksTextForm);
  }

  private static String charset(String format, String name) {
    try {
      return Charset.forName(name).name();
    } catch (IllegalArgumentException e) {
      throw new ValidationException(
          "%s.charset '%s' is not a known encoding, such as UTF-8, UTF-16 or windows-1252."
              .formatted(format, name));
    }
  }
}
