package dev.millrace.runtime.format.value;

import dev.millrace.runtime.checked.DatePattern;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.apache.flink.table.api.ValidationException;

/** The date and timestamp patterns that a user gives. */
public final class TimePatterns {
  private static final ZonedDateTime SAMPLE =
      ZonedDateTime.of(2024, 12, 30, 22, 0, 0, 0, ZoneOffset.UTC);

  private TimePatterns() {}

  /** For writing. {@link DatePattern} reads, as it does for TO_TIMESTAMP. */
  static DateTimeFormatter formatter(String pattern) {
    return DateTimeFormatter.ofPattern(pattern, Locale.US);
  }

  /** Refuses a pattern that cannot read back what it writes, such as one with YYYY or mm for MM. */
  public static void check(String option, String pattern, boolean withTime) {
    String problem =
        withTime ? "does not give a whole date and time" : "does not give a whole date";
    try {
      LocalDateTime read =
          new DatePattern(pattern)
              .read(formatter(pattern).format(withTime ? SAMPLE : SAMPLE.toLocalDate()))
              .local();
      if (read.equals(withTime ? SAMPLE.toLocalDateTime() : SAMPLE.toLocalDate().atStartOfDay())) {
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
