package dev.millrace.runtime.checked;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.utils.DateTimeUtils;
import org.apache.flink.table.utils.DateTimeUtils.TimeUnitRange;
import org.jspecify.annotations.Nullable;

/** Functions between points in time and numbers. */
public final class DateArithmetic {
  private static final long MILLIS_PER_SECOND = 1_000;
  private static final long MILLIS_PER_MINUTE = 60_000;

  private DateArithmetic() {}

  /** What a calendar and a clock in the zone show for a date, a timestamp or an instant. */
  static LocalDateTime local(Object time, LogicalType type, ZoneId zone) {
    if (!(time instanceof TimestampData timestamp)) {
      return LocalDate.ofEpochDay((Integer) time).atStartOfDay();
    }
    return type.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)
        ? LocalDateTime.ofInstant(timestamp.toInstant(), zone)
        : timestamp.toLocalDateTime();
  }

  /**
   * {@code TO_TIMESTAMP_LTZ} of a number. Flink 2.2 gives {@code NULL} past the year 9999, and
   * drops the fraction of a {@code DECIMAL} number of seconds.
   */
  public static final class FromEpoch extends CheckedFunction {
    private static final long FIRST = Instant.parse("0000-01-01T00:00:00Z").toEpochMilli();
    private static final long LAST = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

    public @Nullable TimestampData eval(
        @Nullable Object epoch, @Nullable Number precision, StringData view) {
      if (epoch == null || precision == null) {
        return null;
      }
      if (precision.longValue() != 0 && precision.longValue() != 3) {
        throw failure(
            view, "the precision of TO_TIMESTAMP_LTZ must be 0 or 3, but is " + precision);
      }
      // A double holds every millisecond of these years exactly.
      double millis = millis(epoch, precision.longValue() == 0 ? MILLIS_PER_SECOND : 1);
      if (millis >= (double) FIRST && millis <= (double) LAST) {
        return TimestampData.fromEpochMillis((long) millis);
      }
      throw failure(
          view, "TO_TIMESTAMP_LTZ(" + epoch + ", " + precision + ") is not in the years 0 to 9999");
    }

    private static double millis(Object epoch, long factor) {
      if (epoch instanceof Long || epoch instanceof Integer || !Numbers.isFinite(epoch)) {
        return Numbers.approximate(epoch) * (double) factor;
      }
      return Numbers.exact(epoch)
          .multiply(BigDecimal.valueOf(factor))
          .setScale(0, RoundingMode.FLOOR)
          .doubleValue();
    }
  }

  /**
   * {@code TIMESTAMPDIFF}, whose {@code INT} in Flink 2.2 wraps around after 68 years of seconds.
   */
  public static final class Difference extends CheckedFunction {
    private static final StringData SECOND = StringData.fromString("SECOND");

    public @Nullable Long eval(StringData unit, @Nullable Object from, @Nullable Object to) {
      if (from == null || to == null) {
        return null;
      }
      return (millis(to) - millis(from))
          / (unit.equals(SECOND) ? MILLIS_PER_SECOND : MILLIS_PER_MINUTE);
    }

    private static long millis(Object time) {
      return time instanceof TimestampData timestamp
          ? timestamp.getMillisecond()
          : (Integer) time * DateTimeUtils.MILLIS_PER_DAY;
    }
  }

  /** {@code EXTRACT}. Before 1970, Flink 2.2 is a day late and its hours are negative. */
  public static final class Extract extends CheckedFunction {
    private transient @Nullable TimeUnitRange field;

    public @Nullable Long eval(StringData unit, @Nullable TimestampData time) {
      if (time == null) {
        return null;
      }
      if (field == null) {
        field = TimeUnitRange.valueOf(call().texts().get(0));
      }
      long millis = time.getMillisecond();
      if (field != TimeUnitRange.EPOCH
          && call().arguments().get(1).is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE)) {
        ZoneOffset offset = call().zone().getRules().getOffset(Instant.ofEpochMilli(millis));
        millis += offset.getTotalSeconds() * MILLIS_PER_SECOND;
      }
      long ofDay = Math.floorMod(millis, DateTimeUtils.MILLIS_PER_DAY);
      long nanos = ofDay % MILLIS_PER_SECOND * 1_000_000 + time.getNanoOfMillisecond();
      return switch (field) {
        case EPOCH -> Math.floorDiv(millis, MILLIS_PER_SECOND);
        case HOUR -> ofDay / MILLIS_PER_MINUTE / 60;
        case MINUTE -> ofDay / MILLIS_PER_MINUTE % 60;
        case SECOND -> ofDay / MILLIS_PER_SECOND % 60;
        case MILLISECOND -> nanos / 1_000_000;
        case MICROSECOND -> nanos / 1_000;
        case NANOSECOND -> nanos;
        default ->
            DateTimeUtils.extractFromDate(
                field, Math.floorDiv(millis, DateTimeUtils.MILLIS_PER_DAY));
      };
    }
  }
}
