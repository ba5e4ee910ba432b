package dev.millrace.runtime.checked;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.TemporalAdjusters;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.utils.DateTimeUtils.TimeUnitRange;
import org.jspecify.annotations.Nullable;

/**
 * {@code FLOOR} and {@code CEIL} to a day or a longer unit. Flink 2.2 is a day late before 1970, an
 * hour off across a change of clocks, and its {@code CEIL} can be earlier than the time itself.
 */
public final class DateRounding extends CheckedFunction {
  private transient @Nullable TimeUnitRange unit;

  public @Nullable Object eval(@Nullable Object time, StringData unitName) {
    if (time == null) {
      return null;
    }
    if (unit == null) {
      unit = TimeUnitRange.valueOf(call().texts().get(0));
    }
    LocalDate day = DateArithmetic.local(time, call().result(), call().zone()).toLocalDate();
    LocalDate first = firstDay(day, unit);
    Object floor = startOf(first);
    return builtIn() == BuiltIn.CHECKED_FLOOR || floor.equals(time)
        ? floor
        : startOf(first.plus(length(unit)));
  }

  /** As in Flink, a week starts on Sunday, a decade in year 0 and a century in year 1. */
  private static LocalDate firstDay(LocalDate day, TimeUnitRange unit) {
    int year = day.getYear();
    return switch (unit) {
      case DAY -> day;
      case WEEK -> day.with(TemporalAdjusters.previousOrSame(DayOfWeek.SUNDAY));
      case MONTH -> day.withDayOfMonth(1);
      case QUARTER -> LocalDate.of(year, day.getMonth().firstMonthOfQuarter(), 1);
      case YEAR, DECADE -> LocalDate.of(year - Math.floorMod(year, length(unit).getYears()), 1, 1);
      default -> LocalDate.of(year - Math.floorMod(year - 1, length(unit).getYears()), 1, 1);
    };
  }

  private static Period length(TimeUnitRange unit) {
    return switch (unit) {
      case DAY -> Period.ofDays(1);
      case WEEK -> Period.ofWeeks(1);
      default -> Period.ofMonths(unit.startUnit.multiplier.intValue()).normalized();
    };
  }

  private Object startOf(LocalDate day) {
    return switch (call().result().getTypeRoot()) {
      case DATE -> Integer.valueOf((int) day.toEpochDay());
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          TimestampData.fromInstant(day.atStartOfDay(call().zone()).toInstant());
      default -> TimestampData.fromLocalDateTime(day.atStartOfDay());
    };
  }
}
