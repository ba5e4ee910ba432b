package dev.millrace.runtime.format.value;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.Objects;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;

/** Spells the values of one type that has no parts, so that {@link ValueParser} reads them back. */
@FunctionalInterface
public interface ValuePrinter {
  /** Spells a value that is in Flink's internal form. */
  String print(Object value) throws BadValue;

  static ValuePrinter of(LogicalType type, Spelling spelling) {
    char point = Objects.requireNonNullElse(spelling.decimalSeparator(), '.');
    return switch (type.getTypeRoot()) {
      case DECIMAL ->
          value -> {
            BigDecimal number = ((DecimalData) value).toBigDecimal();
            return (spelling.scientificDecimals()
                    ? number.stripTrailingZeros().toString()
                    : number.toPlainString())
                .replace('.', point);
          };
      case FLOAT, DOUBLE -> value -> value.toString().replace('.', point);
      case BINARY, VARBINARY -> value -> Base64.getEncoder().encodeToString((byte[]) value);
      case DATE -> date(spelling);
      case TIME_WITHOUT_TIME_ZONE ->
          value -> withTime(new StringBuilder(), LocalTime.ofNanoOfDay((int) value * 1_000_000L));
      case TIMESTAMP_WITHOUT_TIME_ZONE -> timestamp(spelling);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> instant(spelling);
      default -> Object::toString;
    };
  }

  private static ValuePrinter date(Spelling spelling) {
    if (spelling.datePattern() == null) {
      return value -> LocalDate.ofEpochDay((int) value).toString();
    }
    DateTimeFormatter formatter = TimePatterns.formatter(spelling.datePattern());
    return value -> formatter.format(LocalDate.ofEpochDay((int) value));
  }

  private static ValuePrinter timestamp(Spelling spelling) {
    if (spelling.timestampPattern() == null) {
      char separator = spelling.isoTimestamps() ? 'T' : ' ';
      return value -> {
        LocalDateTime local = ((TimestampData) value).toLocalDateTime();
        return withTime(
            new StringBuilder(32).append(local.toLocalDate()).append(separator),
            local.toLocalTime());
      };
    }
    DateTimeFormatter formatter = TimePatterns.formatter(spelling.timestampPattern());
    return value -> {
      LocalDateTime local = ((TimestampData) value).toLocalDateTime();
      try {
        return formatter.format(local);
      } catch (DateTimeException e) {
        throw new BadValue(
            "a TIMESTAMP has no time zone for " + spelling.option("timestamp-format") + " to show");
      }
    };
  }

  private static ValuePrinter instant(Spelling spelling) {
    if (spelling.timestampPattern() == null) {
      ValuePrinter inUtc = timestamp(spelling);
      return value -> inUtc.print(value) + "Z";
    }
    DateTimeFormatter formatter = TimePatterns.formatter(spelling.timestampPattern());
    return value -> formatter.format(((TimestampData) value).toInstant().atZone(spelling.zone()));
  }

  /** As {@link DateTimeFormatter#ISO_LOCAL_TIME} has it, which takes five times as long. */
  private static String withTime(StringBuilder text, LocalTime time) {
    twoDigits(text, time.getHour()).append(':');
    twoDigits(text, time.getMinute()).append(':');
    twoDigits(text, time.getSecond());
    int nanos = time.getNano();
    if (nanos != 0) {
      // The point takes the place of a leading one, which keeps the zeros after it.
      int digits = 1_000_000_000 + nanos;
      while (digits % 10 == 0) {
        digits /= 10;
      }
      int point = text.length();
      text.append(digits).setCharAt(point, '.');
    }
    return text.toString();
  }

  private static StringBuilder twoDigits(StringBuilder text, int number) {
    return text.append((char) ('0' + number / 10)).append((char) ('0' + number % 10));
  }
}
