package dev.millrace.runtime.checked;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.ERA;
import static java.time.temporal.ChronoField.HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Arrays;
import java.util.Locale;
import java.util.regex.Pattern;

/** A {@link DateTimeFormatter} pattern that is read strictly, and must leave nothing to guess. */
public final class DatePattern {
  /** Quoted text, or a two-digit field with no other field against it. */
  private static final Pattern PADDED =
      Pattern.compile("'[^']*'|(?<![A-Za-z])([MdHhms])\\1(?![A-Za-z])");

  private static final Pattern QUOTED = Pattern.compile("'[^']*'");
  private static final Pattern SHORT_YEAR = Pattern.compile("(?<![yu])(yy|uu)(?![yu])");
  private static final int LAST_YEAR = 9999;

  private final DateTimeFormatter formatter;
  private final boolean hasWeekOrQuarter;

  public DatePattern(String pattern) {
    String letters = QUOTED.matcher(pattern).replaceAll(" ");
    if (SHORT_YEAR.matcher(letters).find()) {
      throw new DateTimeException("a two-digit year has no century; put it in front of the year");
    }
    if (letters.contains("Y") && !letters.contains("w")) {
      throw new DateTimeException("'Y' is the year of a week date; the calendar year is 'y'");
    }
    if (letters.contains("D") && letters.contains("M")) {
      throw new DateTimeException("'D' is the day of the year; the day of the month is 'd'");
    }
    hasWeekOrQuarter = letters.chars().anyMatch(letter -> "wWFQq".indexOf(letter) >= 0);
    // A leading zero may be left out where a separator ends the field.
    String unpadded =
        PADDED.matcher(pattern).replaceAll(field -> field.group(1) == null ? "$0" : "$1");
    try {
      DateTimeFormatterBuilder builder =
          new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(unpadded);
      formatter = strict(letters.contains("y") ? builder.parseDefaulting(ERA, 1) : builder);
    } catch (IllegalArgumentException e) {
      throw new DateTimeException("the pattern is not valid: " + e.getMessage(), e);
    }
  }

  static DateTimeFormatter strict(DateTimeFormatterBuilder builder) {
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  public DateText read(String text) {
    TemporalAccessor fields = formatter.parse(text.strip());
    LocalDate date = date(fields);
    if (date.getYear() < 0 || date.getYear() > LAST_YEAR) {
      throw new DateTimeException("the year is not from 0 to " + LAST_YEAR);
    }
    return new DateText(date.atTime(time(fields)), fields.query(TemporalQueries.zone()));
  }

  /** A year or a month stands for its first day, and a time alone is on 1 January 1970. */
  private LocalDate date(TemporalAccessor fields) {
    LocalDate date = fields.query(TemporalQueries.localDate());
    if (date != null) {
      return date;
    }
    if (hasAny(fields, DAY_OF_MONTH, DAY_OF_YEAR, DAY_OF_WEEK)
        || hasWeekOrQuarter
        || (fields.isSupported(MONTH_OF_YEAR) && !fields.isSupported(YEAR))) {
      throw new DateTimeException("the pattern lacks a year ('yyyy'), month ('MM') or day ('dd')");
    }
    return fields.isSupported(YEAR)
        ? LocalDate.of(
            fields.get(YEAR), fields.isSupported(MONTH_OF_YEAR) ? fields.get(MONTH_OF_YEAR) : 1, 1)
        : LocalDate.EPOCH;
  }

  private static LocalTime time(TemporalAccessor fields) {
    LocalTime time = fields.query(TemporalQueries.localTime());
    if (time != null) {
      return time;
    }
    if (fields.isSupported(HOUR_OF_DAY) && !hasAny(fields, SECOND_OF_MINUTE, NANO_OF_SECOND)) {
      return LocalTime.of(
          fields.get(HOUR_OF_DAY),
          fields.isSupported(MINUTE_OF_HOUR) ? fields.get(MINUTE_OF_HOUR) : 0);
    }
    if (hasAny(fields, HOUR_OF_AMPM, MINUTE_OF_HOUR, SECOND_OF_MINUTE, NANO_OF_SECOND)) {
      throw new DateTimeException(
          "the pattern lacks an hour ('HH', or 'hh' with 'a') or a minute ('mm')");
    }
    return LocalTime.MIDNIGHT;
  }

  private static boolean hasAny(TemporalAccessor fields, ChronoField... any) {
    return Arrays.stream(any).anyMatch(fields::isSupported);
  }
}
