package dev.millrace.runtime.format.value;

import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Reads dates and times in the spellings that have one meaning: year first, then month and day. */
final class TimeText {
  private final char[] chars;
  private final int end;
  private int at;
  private boolean matches = true;

  TimeText(char[] chars, int from, int to) {
    this.chars = chars;
    this.at = from;
    this.end = to;
  }

  /** Whether all of the text was read, and had the expected form. */
  boolean matched() {
    return matches && at == end;
  }

  /**
   * Reads {@code 2024-03-04}, {@code 2024/3/4} or {@code 2024.03.04}.
   *
   * @throws DateTimeException if it has that form, but there is no such day
   */
  LocalDate date() {
    int year = digits(4, 4);
    char separator = at < end ? chars[at] : ' ';
    matches &= skip('-') || skip('/') || skip('.');
    int month = digits(1, 2);
    matches &= skip(separator);
    int day = digits(1, 2);
    return matches ? LocalDate.of(year, month, day) : LocalDate.EPOCH;
  }

  /** Reads the time that follows a date, or gives midnight if none does. */
  LocalTime timeAfterDate() {
    return skip('T') || skip(' ') || skip('t') ? time() : LocalTime.MIDNIGHT;
  }

  /** Reads {@code 9:30}, {@code 09:30:15.25} or {@code 9:30 PM}. */
  LocalTime time() {
    int hour = digits(1, 2);
    matches &= skip(':');
    int minute = digits(2, 2);
    int second = 0;
    int nanos = 0;
    if (skip(':')) {
      second = digits(2, 2);
      if (skip('.') || skip(',')) {
        int first = at;
        nanos = digits(1, 9);
        for (int length = at - first; length < 9; length++) {
          nanos *= 10;
        }
      }
    }
    if (at < end) {
      boolean afternoon = skip(" PM");
      if (afternoon || skip(" AM")) {
        matches &= hour >= 1 && hour <= 12;
        hour = hour % 12 + (afternoon ? 12 : 0);
      }
    }
    return matches ? LocalTime.of(hour, minute, second, nanos) : LocalTime.MIDNIGHT;
  }

  /**
   * Reads {@code Z}, {@code UTC}, {@code +08}, {@code +0800} or {@code +08:00}, if there is more.
   */
  @Nullable ZoneOffset offset() {
    if (at == end) {
      return null;
    }
    skip(' ');
    if (skip("Z") || skip("UTC") || skip("GMT")) {
      return ZoneOffset.UTC;
    }
    int sign = skip('-') ? -1 : 1;
    matches &= sign < 0 || skip('+');
    int hours = digits(2, 2);
    int minutes = skip(':') || at < end ? digits(2, 2) : 0;
    return matches ? ZoneOffset.ofHoursMinutes(sign * hours, sign * minutes) : null;
  }

  private int digits(int min, int max) {
    int first = at;
    int value = 0;
    while (at < end && at - first < max && NumberParser.isDigit(chars[at])) {
      value = value * 10 + (chars[at++] - '0');
    }
    matches &= at - first >= min;
    return value;
  }

  private boolean skip(char c) {
    boolean found = at < end && chars[at] == c;
    at += found ? 1 : 0;
    return found;
  }

  private boolean skip(String upperCase) {
    boolean found = end - at >= upperCase.length() && ValueParser.startsWith(chars, at, upperCase);
    at += found ? upperCase.length() : 0;
    return found;
  }
}
