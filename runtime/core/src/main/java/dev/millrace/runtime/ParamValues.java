package dev.millrace.runtime;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.util.TimeUtils;

/** Reads a param's text as its type. Nothing is rounded, cut off or guessed. */
public final class ParamValues {
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]{1,4})?");
  private static final int MILLISECONDS = 3;
  private static final int NANOSECONDS = 9;

  private ParamValues() {}

  /**
   * The value in its default Java class.
   *
   * @throws IllegalArgumentException if the text is not exactly a value of the type. The message
   *     says what was expected, and leaves out the text, which may be secret.
   */
  public static Object parse(String text, LogicalType type) {
    Reading reading = readingOf(type);
    try {
      return reading.parser.apply(
          type.is(LogicalTypeFamily.CHARACTER_STRING) ? text : text.strip());
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
      throw new IllegalArgumentException("expected " + reading.expected);
    }
  }

  private record Reading(String expected, Function<String, Object> parser) {}

  private static Reading readingOf(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> characters(LogicalTypeChecks.getLength(type));
      case BINARY, VARBINARY -> bytes(LogicalTypeChecks.getLength(type));
      case BOOLEAN -> new Reading("true or false", ParamValues::truth);
      case TINYINT -> whole(Byte.MIN_VALUE, Byte.MAX_VALUE, BigDecimal::byteValueExact);
      case SMALLINT -> whole(Short.MIN_VALUE, Short.MAX_VALUE, BigDecimal::shortValueExact);
      case INTEGER -> whole(Integer.MIN_VALUE, Integer.MAX_VALUE, BigDecimal::intValueExact);
      case BIGINT -> whole(Long.MIN_VALUE, Long.MAX_VALUE, BigDecimal::longValueExact);
      case FLOAT -> floating("FLOAT", Float::valueOf);
      case DOUBLE -> floating("DOUBLE", Double::valueOf);
      case DECIMAL -> decimal((DecimalType) type);
      case DATE -> new Reading("a date such as 2024-03-10", LocalDate::parse);
      case TIME_WITHOUT_TIME_ZONE -> temporal(type, "a time such as 10:00:00", LocalTime::parse);
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          temporal(
              type,
              "a timestamp such as 2024-03-10 10:00:00",
              text -> LocalDateTime.parse(text.replace(' ', 'T')));
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          temporal(
              type,
              "a timestamp with an offset, such as 2024-03-10 10:00:00Z or 2024-03-10T10:00:00+08:00",
              text -> OffsetDateTime.parse(text.replace(' ', 'T')).toInstant());
      case INTERVAL_DAY_TIME ->
          new Reading("a duration in whole milliseconds, such as 5s or 2h", ParamValues::duration);
      case INTERVAL_YEAR_MONTH ->
          new Reading("years and months, such as P1Y6M", ParamValues::months);
      default ->
          throw new IllegalArgumentException("a param cannot be of type " + type.asSummaryString());
    };
  }

  private static Reading characters(int length) {
    return new Reading(
        "text of at most " + length + " characters",
        text -> only(text, text.codePointCount(0, text.length()) <= length));
  }

  private static Reading bytes(int length) {
    return new Reading(
        "pairs of hexadecimal digits" + (length == Integer.MAX_VALUE ? "" : ", at most " + length),
        text -> only(HexFormat.of().parseHex(text), text.length() / 2 <= length));
  }

  private static Boolean truth(String text) {
    boolean value = Boolean.parseBoolean(text);
    return only(value, value || text.equalsIgnoreCase("false"));
  }

  private static Reading whole(long least, long greatest, Function<BigDecimal, Object> narrow) {
    // A point is refused, since 1.000 is one to some people and a thousand to others.
    return new Reading(
        "a whole number from " + least + " to " + greatest,
        text -> narrow.apply(only(number(text), !text.contains("."))));
  }

  private static Reading floating(String name, Function<String, Number> parser) {
    return new Reading(
        "a number such as 4.5, in the range of " + name,
        text -> {
          boolean zero = number(text).signum() == 0;
          Number value = parser.apply(text);
          return only(
              value, Double.isFinite(value.doubleValue()) && zero == (value.doubleValue() == 0));
        });
  }

  private static Reading decimal(DecimalType type) {
    return new Reading(
        "a number with at most %s digits before the point and %s after it"
            .formatted(type.getPrecision() - type.getScale(), type.getScale()),
        text -> {
          BigDecimal value = number(text).setScale(type.getScale(), RoundingMode.UNNECESSARY);
          return only(value, value.precision() <= type.getPrecision());
        });
  }

  private static Reading temporal(
      LogicalType type, String expected, Function<String, TemporalAccessor> parser) {
    int digits = LogicalTypeChecks.getPrecision(type);
    return new Reading(
        expected + ", with at most " + digits + " digits after the seconds",
        text -> {
          TemporalAccessor value = parser.apply(text);
          return only(value, fits(value.get(ChronoField.NANO_OF_SECOND), digits));
        });
  }

  private static Duration duration(String text) {
    // Flink reads a bare number as milliseconds, which is rarely what was meant.
    Duration value = TimeUtils.parseDuration(only(text, !NUMBER.matcher(text).matches()));
    return only(value, fits(value.toNanosPart(), MILLISECONDS));
  }

  private static Period months(String text) {
    Period value = Period.parse(text);
    return only(value, value.equals(value.withDays(0)));
  }

  private static boolean fits(int nanos, int digits) {
    return BigDecimal.valueOf(nanos, NANOSECONDS).stripTrailingZeros().scale() <= digits;
  }

  private static BigDecimal number(String text) {
    return new BigDecimal(only(text, NUMBER.matcher(text).matches()));
  }

  private static <T> T only(T value, boolean valid) {
    if (!valid) {
      throw new IllegalArgumentException();
    }
    return value;
  }
}
