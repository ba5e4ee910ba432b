package dev.millrace.runtime.format.value;

import java.time.DateTimeException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import org.apache.flink.table.api.ValidationException;

/** The date and timestamp patterns that a user gives. */
public final class TimePatterns {
  private static final ZonedDateTime SAMPLE =
      ZonedDateTime.of(2024, 12, 30, 22, 0, 0, 0, ZoneOffset.UTC);

  private TimePatterns() {}

  /** Strict, so that 30 February is refused. That needs an era, which nobody writes. */
  static DateTimeFormatter formatter(String pattern) {
    return new DateTimeFormatterBuilder()
        .parseCaseInsensitive()
        .appendPattern(pattern)
        .parseDefaulting(ChronoField.ERA, 1)
        .toFormatter(Locale.ENGLISH)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  /** Refuses a pattern that cannot read back what it writes, such as one with YYYY or mm for MM. */
  public static void check(String option, String pattern, boolean withTime) {
    String problem =
        withTime ? "does not give a whole date and time" : "does not give a whole date";
    try {
      DateTimeFormatter formatter = formatter(pattern);
      TemporalAccessor read =
          formatter.parse(formatter.format(withTime ? SAMPLE : SAMPLE.toLocalDate()));
      if (SAMPLE.toLocalDate().equals(read.query(TemporalQueries.localDate()))
          && (!withTime || SAMPLE.toLocalTime().equals(read.query(TemporalQueries.localTime())))) {
        return;
      }
    } catch (IllegalArgumentException | DateTimeException e) {
      problem += " (" + e.getMessage() + ")";
    }
    throw new ValidationException(
        "%s '%s' %s. Write it like %s."
            .formatted(option, pattern, problem, withTime ? "dd/MM/yyyy HH:mm:ss" : "dd/MM/yyyy"));
  }
}
