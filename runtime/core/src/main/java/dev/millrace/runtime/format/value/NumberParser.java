package dev.millrace.runtime.format.value;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * Reads numbers. Plain digits take a quick path; every other spelling goes through one slow one.
 */
final class NumberParser {
  private static final int LONG_DIGITS = 18;

  /** BigDecimal takes quadratic time, and no type has use for this many digits. */
  private static final int MAX_LENGTH = 1100;

  private static final Pattern PLAIN =
      Pattern.compile("[+-]?(\\d+\\.?\\d*|\\.\\d+)([eE][+-]?\\d{1,9})?");
  private static final Pattern GROUPED =
      Pattern.compile("[+-]?[1-9]\\d{0,2}([.,' \\u00A0\\u202F\\u2019])\\d{3}(?:\\1\\d{3})*");
  private static final Pattern ANY_MARKS =
      Pattern.compile("[+-]?[\\d.,' \\u00A0\\u202F\\u2019]*\\d([eE][+-]?\\d+)?");

  private final LogicalType type;
  private final Spelling spelling;
  private final char point;

  NumberParser(LogicalType type, Spelling spelling) {
    this.type = type;
    this.spelling = spelling;
    this.point = Objects.requireNonNullElse(spelling.decimalSeparator(), '.');
  }

  long whole(char[] chars, int from, int to, long min, long max) throws BadValue {
    boolean negative = chars[from] == '-';
    int first = negative ? from + 1 : from;
    long value = 0;
    int at = first;
    for (; at < to && isDigit(chars[at]); at++) {
      value = value * 10 + (chars[at] - '0');
    }
    if (at < to || at == first || at - first > LONG_DIGITS) {
      value = unusualWhole(new String(chars, from, to - from));
    } else if (negative) {
      value = -value;
    }
    if (value < min || value > max) {
      throw outOfRange();
    }
    return value;
  }

  private long unusualWhole(String text) throws BadValue {
    BigDecimal number = new BigDecimal(plain(text));
    if (spelling.decimalSeparator() == null && text.indexOf('.') >= 0) {
      if (GROUPED.matcher(text).matches()) {
        throw separatorInDoubt();
      }
      if (number.scale() < 0) {
        throw new BadValue(
            "may have lost digits, as long numbers do in a spreadsheet; write it out in full, or set "
                + spelling.option("decimal-separator")
                + " to '.' to read it as it is");
      }
    }
    if (number.stripTrailingZeros().scale() > 0) {
      throw new BadValue("is not a whole number, as " + ValueParser.name(type) + " needs");
    }
    try {
      return number.longValueExact();
    } catch (ArithmeticException e) {
      throw outOfRange();
    }
  }

  DecimalData decimal(char[] chars, int from, int to, int precision, int scale) throws BadValue {
    boolean negative = chars[from] == '-';
    int first = negative ? from + 1 : from;
    long unscaled = 0;
    int at = first;
    for (; at < to && isDigit(chars[at]); at++) {
      unscaled = unscaled * 10 + (chars[at] - '0');
    }
    int wholeDigits = at - first;
    int decimals = 0;
    if (at < to && chars[at] == point) {
      for (at++; at < to && isDigit(chars[at]); at++, decimals++) {
        unscaled = unscaled * 10 + (chars[at] - '0');
      }
    }
    if (at < to
        || wholeDigits == 0
        || wholeDigits > precision - scale
        || wholeDigits + scale > LONG_DIGITS
        || decimals > scale) {
      return unusualDecimal(new String(chars, from, to - from), precision, scale);
    }
    for (; decimals < scale; decimals++) {
      unscaled *= 10;
    }
    unscaled = negative ? -unscaled : unscaled;
    return DecimalData.isCompact(precision)
        ? DecimalData.fromUnscaledLong(unscaled, precision, scale)
        : DecimalData.fromBigDecimal(BigDecimal.valueOf(unscaled, scale), precision, scale);
  }

  private DecimalData unusualDecimal(String text, int precision, int scale) throws BadValue {
    BigDecimal number = new BigDecimal(plain(text)).stripTrailingZeros();
    if (number.signum() != 0 && number.precision() - number.scale() > precision - scale) {
      throw outOfRange();
    }
    if (number.scale() > scale) {
      boolean mayBeGrouped = spelling.decimalSeparator() == null && GROUPED.matcher(text).matches();
      throw new BadValue(
          "has more decimals than %s keeps; declare a larger scale%s"
              .formatted(
                  ValueParser.name(type),
                  mayBeGrouped
                      ? ", or set %s to ',' if the point marks thousands"
                          .formatted(spelling.option("decimal-separator"))
                      : ""));
    }
    return DecimalData.fromBigDecimal(number, precision, scale);
  }

  /** Reads a DOUBLE, or a FLOAT if {@code single}. */
  double approximate(char[] chars, int from, int to, boolean single) throws BadValue {
    if (point == '.' && to - from < 38 && isDigitsWithPoint(chars, from, to)) {
      return single
          ? JavaFloatParser.parseFloat(chars, from, to - from)
          : JavaDoubleParser.parseDouble(chars, from, to - from);
    }
    String text = new String(chars, from, to - from);
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "infinity", "+infinity", "inf", "+inf" -> Double.POSITIVE_INFINITY;
      case "-infinity", "-inf" -> Double.NEGATIVE_INFINITY;
      default -> {
        String plain = plain(text);
        double value =
            single ? JavaFloatParser.parseFloat(plain) : JavaDoubleParser.parseDouble(plain);
        if (Double.isInfinite(value) || (value == 0 && new BigDecimal(plain).signum() != 0)) {
          throw outOfRange();
        }
        yield value;
      }
    };
  }

  private boolean isDigitsWithPoint(char[] chars, int from, int to) {
    int first = chars[from] == '-' ? from + 1 : from;
    int points = 0;
    for (int at = first; at < to; at++) {
      if (!isDigit(chars[at]) && (chars[at] != point || ++points > 1)) {
        return false;
      }
    }
    return to - first > points;
  }

  /** The number as Java spells it. Thousands may be marked once the decimal separator is known. */
  String plain(String spelled) throws BadValue {
    if (spelled.length() > MAX_LENGTH) {
      throw new BadValue("is too long for a number");
    }
    if (!spelled.isEmpty() && isDigitsWithPoint(spelled.toCharArray(), 0, spelled.length())) {
      return spelled.replace(point, '.');
    }
    String text = spelled.replace('\u2212', '-');
    int separator = text.indexOf(point);
    String whole = separator < 0 ? text : text.substring(0, separator);
    Matcher grouped = GROUPED.matcher(whole);
    if (spelling.decimalSeparator() != null && grouped.matches()) {
      whole = whole.replace(grouped.group(1), "");
    }
    String plain = separator < 0 ? whole : whole + "." + text.substring(separator + 1);
    if (whole.indexOf('.') < 0 && PLAIN.matcher(plain).matches()) {
      return plain;
    }
    if (!ANY_MARKS.matcher(text).matches()) {
      throw new BadValue("is not a number, as " + ValueParser.name(type) + " needs");
    }
    throw spelling.decimalSeparator() == null
        ? separatorInDoubt()
        : new BadValue(
            "is not a number when %s is '%s'"
                .formatted(spelling.option("decimal-separator"), point));
  }

  private BadValue separatorInDoubt() {
    return new BadValue(
        "could mark decimals or thousands; set %s to ',' or '.'"
            .formatted(spelling.option("decimal-separator")));
  }

  private BadValue outOfRange() {
    return new BadValue("is out of range for " + ValueParser.name(type));
  }

  static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
