package dev.millrace.runtime.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Serializable;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How a table's values are spelled as text.
 *
 * @param format the prefix of the options that messages point to
 * @param decimalSeparator null if the user has not said, so that {@code 1.000} is in doubt
 * @param zone for instants that are spelled without an offset
 * @param isoTimestamps whether a {@code T} is written between date and time
 * @param scientificDecimals whether 100.00 is written as 1E+2
 */
public record Spelling(
    String format,
    String charset,
    @Nullable Character decimalSeparator,
    @Nullable String datePattern,
    @Nullable String timestampPattern,
    ZoneId zone,
    boolean isoTimestamps,
    boolean scientificDecimals)
    implements Serializable {

  public boolean isUtf8() {
    return charset.equals(UTF_8.name());
  }

  /** For numbers in a syntax that fixes their form, as JSON does. */
  public Spelling withDecimalPoint() {
    return withSeparator('.');
  }

  public Spelling withSeparator(char separator) {
    return new Spelling(
        format,
        charset,
        separator,
        datePattern,
        timestampPattern,
        zone,
        isoTimestamps,
        scientificDecimals);
  }

  /** With one pattern for both dates and timestamps. */
  public Spelling withPattern(String pattern) {
    return new Spelling(
        format,
        charset,
        decimalSeparator,
        pattern,
        pattern,
        zone,
        isoTimestamps,
        scientificDecimals);
  }

  /** As Flink spells values where no option applies, such as in the names of folders. */
  public Spelling withoutOptions() {
    return new Spelling(format, charset, null, null, null, zone, false, false);
  }

  /** The full name of one of the format's options. */
  public String option(String key) {
    return format + "." + key;
  }
}
