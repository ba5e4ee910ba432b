package dev.millrace.runtime.format.value;

import dev.millrace.runtime.checked.DatePattern;
import dev.millrace.runtime.checked.DateText;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Reads dates, times and timestamps: by the user's pattern if there is one, else year first. */
final class TimeParser {
  private static final int[] NANOS_PER_STEP = {
    1_000_000_000, 100_000_000, 10_000_000, 1_000_000, 100_000, 10_000, 1_000, 100, 10, 1
  };

  private final LogicalType type;
  private final Spelling spelling;
  private final String option;
  private final @Nullable String pattern;
  private final @Nullable DatePattern reader;

  TimeParser(LogicalType type, Spelling spelling) {
    boolean isDate = type.is(LogicalTypeRoot.DATE);
    this.type = type;
    this.spelling = spelling;
    this.option = spelling.option(isDate ? "date-format" : "timestamp-format");
    this.pattern = isDate ? spelling.datePattern() : spelling.timestampPattern();
    this.reader = pattern == null ? null : new DatePattern(pattern);
  }

  int date(char[] chars, int from, int to) throws BadValue {
    LocalDateTime local = moment(chars, from, to).local();
    if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new BadValue("has a time of day, which DATE would lose; declare a TIMESTAMP");
    }
    return (int) local.toLocalDate().toEpochDay();
  }

  int time(char[] chars, int from, int to, int precision) throws BadValue {
    TimeText text = new TimeText(chars, from, to);
    try {
      LocalTime time = text.time();
      if (text.matched()) {
        // Flink holds a TIME in milliseconds, whatever its precision.
        checkFraction(time, Math.min(precision, 3));
        return (int) (time.toNanoOfDay() / 1_000_000);
      }
    } catch (DateTimeException e) {
      throw impossible(e);
    }
    throw new BadValue("is not a time of day, such as 14:30:00");
  }

  TimestampData timestamp(char[] chars, int from, int to, int precision) throws BadValue {
    DateText moment = moment(chars, from, to);
    if (moment.zone() != null) {
      throw new BadValue("has a time zone, which TIMESTAMP would lose; declare a TIMESTAMP_LTZ");
    }
    checkFraction(moment.local().toLocalTime(), precision);
    return TimestampData.fromLocalDateTime(moment.local());
  }

  TimestampData instant(char[] chars, int from, int to, int precision) throws BadValue {
    DateText moment = moment(chars, from, to);
    checkFraction(moment.local().toLocalTime(), precision);
    ZoneId zone = Objects.requireNonNullElse(moment.zone(), spelling.zone());
    if (zone instanceof ZoneOffset offset) {
      return TimestampData.fromInstant(moment.local().toInstant(offset));
    }
    try {
      return moment.instant(zone, precision);
    } catch (DateTimeException e) {
      throw new BadValue("needs an offset, since " + e.getMessage());
    }
  }

  private DateText moment(char[] chars, int from, int to) throws BadValue {
    if (reader != null) {
      return byPattern(reader, new String(chars, from, to - from));
    }
    TimeText text = new TimeText(chars, from, to);
    try {
      DateText moment = new DateText(text.date().atTime(text.timeAfterDate()), text.offset());
      if (text.matched()) {
        return moment;
      }
    } catch (DateTimeException e) {
      throw impossible(e);
    }
    if (IntStream.range(from, to).allMatch(at -> NumberParser.isDigit(chars[at]))) {
      throw new BadValue(
          "is a number; set %s if it is a pattern such as yyyyMMdd, or else declare a BIGINT and convert it"
              .formatted(option));
    }
    String time = type.is(LogicalTypeRoot.DATE) ? "" : " HH:mm:ss";
    throw new BadValue(
        "is not in the form yyyy-MM-dd%s; set %s to its pattern, such as dd/MM/yyyy%s or MM/dd/yyyy%s"
            .formatted(time, option, time, time));
  }

  private DateText byPattern(DatePattern reader, String text) throws BadValue {
    try {
      return reader.read(text);
    } catch (DateTimeException e) {
      throw e.getCause() instanceof DateTimeException cause
          ? impossible(cause)
          : new BadValue("does not match %s '%s'".formatted(option, pattern));
    }
  }

  private void checkFraction(LocalTime time, int precision) throws BadValue {
    if (time.toNanoOfDay() % NANOS_PER_STEP[precision] != 0) {
      throw new BadValue(
          "has finer fractions of a second than %s keeps; declare a higher precision"
              .formatted(ValueParser.name(type)));
    }
  }

  private BadValue impossible(DateTimeException cause) {
    return new BadValue(
        "is not a real %s (%s)".formatted(ValueParser.name(type), cause.getMessage()));
  }
}
