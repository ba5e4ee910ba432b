package dev.millrace.runtime.format.json;

import dev.millrace.runtime.format.SharedOptions;
import java.io.Serializable;
import java.util.Set;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.factories.DynamicTableFactory;

/** The checked options of a {@code json} table. */
record JsonOptions(SharedOptions shared, boolean needsAllFields, Nulls nulls)
    implements Serializable {
  static final String NAME = "json";

  private static final ConfigOption<Boolean> FAIL_ON_MISSING_FIELD =
      flag("fail-on-missing-field", false);
  private static final ConfigOption<Boolean> PLAIN_DECIMALS =
      flag("encode.decimal-as-plain-number", true);
  private static final ConfigOption<Boolean> IGNORE_NULL_FIELDS =
      flag("encode.ignore-null-fields", false);

  /** Chooses between two parsers in Flink's format. Here there is one, so it changes nothing. */
  private static final ConfigOption<Boolean> JSON_PARSER = flag("decode.json-parser.enabled", true);

  private static final ConfigOption<Nulls.KeyMode> NULL_KEY_MODE =
      ConfigOptions.key("map-null-key.mode")
          .enumType(Nulls.KeyMode.class)
          .defaultValue(Nulls.KEPT.keyMode());
  private static final ConfigOption<String> NULL_KEY_LITERAL =
      ConfigOptions.key("map-null-key.literal").stringType().defaultValue(Nulls.KEPT.keyLiteral());
  private static final ConfigOption<String> TIMESTAMP_STANDARD =
      ConfigOptions.key("timestamp-format.standard").stringType().defaultValue("SQL");

  static Set<ConfigOption<?>> all() {
    return SharedOptions.and(
        FAIL_ON_MISSING_FIELD,
        PLAIN_DECIMALS,
        IGNORE_NULL_FIELDS,
        JSON_PARSER,
        NULL_KEY_MODE,
        NULL_KEY_LITERAL,
        TIMESTAMP_STANDARD);
  }

  static JsonOptions of(DynamicTableFactory.Context table, ReadableConfig options) {

    String standard = options.get(TIMESTAMP_STANDARD);
    if (!standard.equals("SQL") && !standard.equals("ISO-8601")) {
      throw new ValidationException(
          "json.timestamp-format.standard must be SQL or ISO-8601, not '%s'.".formatted(standard));
    }
    return new JsonOptions(
        SharedOptions.of(
            NAME, table, options, !standard.equals("SQL"), !options.get(PLAIN_DECIMALS)),
        options.get(FAIL_ON_MISSING_FIELD),
        new Nulls(
            options.get(IGNORE_NULL_FIELDS),
            options.get(NULL_KEY_MODE),
            options.get(NULL_KEY_LITERAL)));
  }

  private static ConfigOption<Boolean> flag(String key, boolean standard) {
    return ConfigOptions.key(key).booleanType().defaultValue(standard);
  }
}
