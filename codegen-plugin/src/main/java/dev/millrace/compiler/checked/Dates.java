package dev.millrace.compiler.checked;

import static dev.millrace.runtime.checked.BuiltIn.CHECKED_CEIL;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_CONVERT_TZ;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_EXTRACT;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_FLOOR;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_FROM_EPOCH;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_RANGE;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_TIMESTAMPDIFF;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_TO_DATE;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_TO_TIMESTAMP;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_TO_TIMESTAMP_LTZ;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_UNIX_TIMESTAMP;

import dev.millrace.runtime.checked.BuiltIn;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIntervalLiteral;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.TimestampType;
import org.jspecify.annotations.Nullable;

/** Replaces the date functions that guess or wrap. Adding a literal interval is left alone. */
final class Dates {
  /** The functions that are short for {@code EXTRACT}, and their units. */
  static final Map<String, TimeUnit> PARTS =
      Map.of(
          "YEAR", TimeUnit.YEAR,
          "QUARTER", TimeUnit.QUARTER,
          "MONTH", TimeUnit.MONTH,
          "WEEK", TimeUnit.WEEK,
          "DAYOFYEAR", TimeUnit.DOY,
          "DAYOFMONTH", TimeUnit.DAY,
          "DAYOFWEEK", TimeUnit.DOW,
          "HOUR", TimeUnit.HOUR,
          "MINUTE", TimeUnit.MINUTE,
          "SECOND", TimeUnit.SECOND);

  /** Before 1583, {@code FROM_UNIXTIME} counts in the Julian calendar. */
  private static final Range UNIX_TIMES =
      Range.of(
          Instant.parse("1583-01-01T00:00:00Z").getEpochSecond(),
          Instant.parse("9999-12-31T23:59:59Z").getEpochSecond());

  /** No step within the years 0 to 9999 is longer than these, and none this long wraps around. */
  private static final long MOST_MONTHS = 120_000;

  private static final long MOST_MILLIS = Duration.ofDays(3_652_425).toMillis();

  private final Context context;
  private final Casts casts;

  Dates(Context context, Casts casts) {
    this.context = context;
    this.casts = casts;
  }

  Optional<SqlNode> check(SqlCall call) {
    String name = context.name(call);
    return Optional.ofNullable(
        switch (name) {
          case "TO_DATE" -> replaced(call, CHECKED_TO_DATE);
          case "TO_TIMESTAMP" -> replaced(call, CHECKED_TO_TIMESTAMP);
          case "CONVERT_TZ" -> replaced(call, CHECKED_CONVERT_TZ);
          case "UNIX_TIMESTAMP" ->
              call.operandCount() == 0 ? call : replaced(call, CHECKED_UNIX_TIMESTAMP);
          case "TO_TIMESTAMP_LTZ" -> toInstant(call);
          case "DATE_FORMAT" -> format(call);
          case "FROM_UNIXTIME" -> guarded(call, 0, UNIX_TIMES, "the seconds of FROM_UNIXTIME");
          case "TIMESTAMPADD" -> steps(call, 1, unit(call, 0), BigDecimal.ONE);
          case "*" -> multiple(call);
          case "TIMESTAMPDIFF" -> difference(call);
          case "EXTRACT" -> extract(unit(call, 0), call.operand(1));
          case "FLOOR", "CEIL" -> call.operandCount() == 2 ? rounding(call) : null;
          default -> PARTS.containsKey(name) ? extract(PARTS.get(name), call.operand(0)) : null;
        });
  }

  private SqlNode replaced(SqlCall call, BuiltIn function) {
    return context.checked(function, call.getOperandList().toArray(SqlNode[]::new));
  }

  private SqlNode toInstant(SqlCall call) {
    if (!context.is(call.operand(0), LogicalTypeFamily.NUMERIC)) {
      return replaced(call, CHECKED_TO_TIMESTAMP_LTZ);
    }
    SqlNode precision = call.operandCount() == 1 ? Nodes.number(3) : call.operand(1);
    return context.checked(CHECKED_FROM_EPOCH, call.operand(0), precision);
  }

  private SqlNode format(SqlCall call) {
    SqlNode time = call.operand(0);
    return context.is(time, LogicalTypeFamily.CHARACTER_STRING)
        ? Nodes.withOperand(
            call, 0, casts.checked(time, new TimestampType(TimestampType.MAX_PRECISION)))
        : call;
  }

  /** A whole number times an interval. */
  private @Nullable SqlNode multiple(SqlCall call) {
    int count = context.is(call.operand(0), LogicalTypeFamily.INTERVAL) ? 1 : 0;
    if (!(call.operand(1 - count) instanceof SqlIntervalLiteral interval)
        || !context.isWhole(call.operand(count))) {
      return null;
    }
    boolean isMonths = interval.getTypeName().isYearMonth();
    BigDecimal length = interval.getValueAs(BigDecimal.class).abs().max(BigDecimal.ONE);
    return steps(call, count, isMonths ? TimeUnit.MONTH : TimeUnit.MILLISECOND, length);
  }

  private SqlNode steps(SqlCall call, int position, TimeUnit unit, BigDecimal length) {
    BigDecimal most =
        BigDecimal.valueOf(unit.yearMonth ? MOST_MONTHS : MOST_MILLIS)
            .divide(unit.multiplier.max(BigDecimal.ONE).multiply(length), 0, RoundingMode.DOWN);
    return guarded(call, position, Range.around(most), "the number of intervals");
  }

  private SqlNode guarded(SqlCall call, int position, Range allowed, String what) {
    SqlNode number = call.operand(position);
    if (context.range(number).isWithin(allowed)) {
      return call;
    }
    SqlNode least = Nodes.number(allowed.least().longValue());
    SqlNode most = Nodes.number(allowed.most().longValue());
    return Nodes.withOperand(
        call, position, context.checked(CHECKED_RANGE, number, least, most, Nodes.text(what)));
  }

  /** An {@code INT} holds the hours between any two dates. */
  private @Nullable SqlNode difference(SqlCall call) {
    TimeUnit unit = unit(call, 0);
    if ((unit != TimeUnit.SECOND && unit != TimeUnit.MINUTE)
        || !hasDate(call.operand(1))
        || !hasDate(call.operand(2))
        || isInstant(call.operand(1)) != isInstant(call.operand(2))) {
      return null;
    }
    return Nodes.call(
        CHECKED_TIMESTAMPDIFF, Nodes.text(unit.name()), call.operand(1), call.operand(2));
  }

  private @Nullable SqlNode extract(TimeUnit unit, SqlNode time) {
    return context.is(time, LogicalTypeFamily.TIMESTAMP)
        ? Nodes.call(CHECKED_EXTRACT, Nodes.text(unit.name()), time)
        : null;
  }

  private @Nullable SqlNode rounding(SqlCall call) {
    SqlNode time = call.operand(0);
    TimeUnit unit = unit(call, 1);
    boolean isFloor = call.getKind() == SqlKind.FLOOR;
    if (!hasDate(time) || !(unit.yearMonth || unit == TimeUnit.WEEK || unit == TimeUnit.DAY)) {
      return null;
    }
    if (isFloor && unit == TimeUnit.DAY && !isInstant(time)) {
      return null;
    }
    return Nodes.call(isFloor ? CHECKED_FLOOR : CHECKED_CEIL, time, Nodes.text(unit.name()));
  }

  private boolean hasDate(SqlNode time) {
    return context.is(time, LogicalTypeFamily.TIMESTAMP)
        || context.type(time).is(LogicalTypeRoot.DATE);
  }

  private boolean isInstant(SqlNode time) {
    return context.type(time).is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
  }

  private static TimeUnit unit(SqlCall call, int position) {
    SqlIntervalQualifier qualifier = call.operand(position);
    return qualifier.timeFrameName == null
        ? qualifier.getStartUnit()
        : TimeUnit.valueOf(
            qualifier.timeFrameName.toUpperCase(Locale.ROOT).replace("SQL_TSI_", ""));
  }
}
