package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.SharedOptions;
import dev.millrace.runtime.format.value.Spelling;
import java.io.Serializable;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.factories.DynamicTableFactory;
import org.jspecify.annotations.Nullable;

/**
 * The checked options of a {@code csv} table.
 *
 * @param findsDelimiter whether the header may show another delimiter than the dialect's
 * @param header null to have one in files and none in messages
 * @param trim null to trim cells in a file whose header has spaces around its names
 */
record CsvOptions(
    SharedOptions shared,
    Dialect dialect,
    boolean findsDelimiter,
    @Nullable Boolean header,
    @Nullable Boolean trim,
    String nullLiteral,
    String elementDelimiter,
    boolean escapesFormulas)
    implements Serializable {

  private static final String NAME = "csv";

  private static final ConfigOption<String> FIELD_DELIMITER = text("field-delimiter");
  private static final ConfigOption<String> QUOTE = text("quote-character");
  private static final ConfigOption<String> ESCAPE = text("escape-character");
  private static final ConfigOption<String> NULL_LITERAL = text("null-literal");
  private static final ConfigOption<String> ELEMENT_DELIMITER = text("array-element-delimiter");
  private static final ConfigOption<Boolean> NO_QUOTE = flag("disable-quote-character");
  private static final ConfigOption<Boolean> COMMENTS = flag("allow-comments");
  private static final ConfigOption<Boolean> SCIENTIFIC =
      flag("write-bigdecimal-in-scientific-notation");
  private static final ConfigOption<Boolean> HEADER = flag("header");
  private static final ConfigOption<Boolean> TRIM = flag("trim-spaces");
  private static final ConfigOption<Boolean> ESCAPE_FORMULAS = flag("escape-formulas");

  static Set<ConfigOption<?>> all() {
    return SharedOptions.and(
        FIELD_DELIMITER,
        QUOTE,
        ESCAPE,
        NULL_LITERAL,
        ELEMENT_DELIMITER,
        NO_QUOTE,
        COMMENTS,
        SCIENTIFIC,
        HEADER,
        TRIM,
        ESCAPE_FORMULAS);
  }

  static CsvOptions of(DynamicTableFactory.Context table, ReadableConfig options) {

    String elementDelimiter = options.getOptional(ELEMENT_DELIMITER).orElse(";");
    if (elementDelimiter.isEmpty()) {
      throw new ValidationException("csv.array-element-delimiter must not be empty.");
    }
    Dialect dialect = dialect(options);

    return new CsvOptions(
        SharedOptions.of(
            NAME, table, options, false, options.getOptional(SCIENTIFIC).orElse(false)),
        dialect,
        options.get(FIELD_DELIMITER) == null,
        options.get(HEADER),
        options.get(TRIM),
        nullLiteral(options, dialect),
        elementDelimiter,
        options.getOptional(ESCAPE_FORMULAS).orElse(true));
  }

  Spelling spelling() {
    return shared.spelling();
  }

  /** A comma in a table of one column is the decimal comma, if there is one, and no delimiter. */
  Dialect dialectFor(int columns) {
    return columns == 1 && findsDelimiter && Objects.equals(spelling().decimalSeparator(), ',')
        ? dialect.withDelimiter(';')
        : dialect;
  }

  boolean hasHeader(boolean inFile) {
    return header == null ? inFile : header;
  }

  private static Dialect dialect(ReadableConfig options) {
    boolean quotes = !options.getOptional(NO_QUOTE).orElse(false);
    if (!quotes && options.get(QUOTE) != null) {
      throw new ValidationException(
          "csv.quote-character cannot go with csv.disable-quote-character.");
    }
    char delimiter = delimiter(options.getOptional(FIELD_DELIMITER).orElse(","));
    char quote = quotes ? mark(options, QUOTE, '"') : Dialect.NONE;
    char escape = mark(options, ESCAPE, Dialect.NONE);
    if (delimiter == quote || delimiter == escape) {
      throw new ValidationException(
          "csv.field-delimiter must differ from the quote and escape characters.");
    }
    // A quote that is escaped by a quote is the standard's way, which is always read.
    return new Dialect(
        delimiter,
        quote,
        escape == quote ? Dialect.NONE : escape,
        options.getOptional(COMMENTS).orElse(false));
  }

  private static String nullLiteral(ReadableConfig options, Dialect dialect) {
    String text = options.getOptional(NULL_LITERAL).orElse("");
    if (text.chars()
        .anyMatch(
            c -> c == '\n' || c == '\r' || c == dialect.quote() || dialect.isDelimiter((char) c))) {
      throw new ValidationException(
          "csv.null-literal must not have a delimiter, a quote or a line break.");
    }
    if (!text.isEmpty()
        && (text.isBlank() || (dialect.comments() && text.charAt(0) == Dialect.COMMENT))) {
      throw new ValidationException(
          "csv.null-literal must not look like an empty line or a comment.");
    }
    return text;
  }

  private static char delimiter(String spelled) {
    if (spelled.equals("whitespace")) {
      return Dialect.WHITESPACE;
    }
    boolean isEscape = spelled.matches("\\\\([tbf\\\\]|u\\p{XDigit}{4}|[0-7]{1,3})");
    String text = isEscape ? StringEscapeUtils.unescapeJava(spelled) : spelled;
    if (text.length() != 1 || text.equals("\n") || text.equals("\r")) {
      throw new ValidationException(
          "csv.field-delimiter must be one character, an escape such as \\t, or 'whitespace', not '%s'."
              .formatted(spelled));
    }
    return text.charAt(0);
  }

  private static char mark(ReadableConfig options, ConfigOption<String> option, char standard) {
    String text = options.get(option);
    if (text != null && !text.matches("\\p{Punct}")) {
      throw new ValidationException(
          "csv.%s must be one ASCII punctuation mark, not '%s'.".formatted(option.key(), text));
    }
    return text == null ? standard : text.charAt(0);
  }

  private static ConfigOption<String> text(String key) {
    return ConfigOptions.key(key).stringType().noDefaultValue();
  }

  private static ConfigOption<Boolean> flag(String key) {
    return ConfigOptions.key(key).booleanType().noDefaultValue();
  }
}
