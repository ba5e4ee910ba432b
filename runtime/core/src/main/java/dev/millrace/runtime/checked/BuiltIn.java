package dev.millrace.runtime.checked;

import java.util.stream.Stream;

/**
 * The checked functions, under the names that SQL and the Table API call them by. Below, {@code
 * type} and {@code view} are text literals: the result's SQL type, and the name a failure gives.
 */
public enum BuiltIn {
  /** {@code (a, b, view)} on whole numbers, like the four after it. */
  CHECKED_ADD(ResultType.BIGINT),
  CHECKED_SUBTRACT(ResultType.BIGINT),
  CHECKED_MULTIPLY(ResultType.BIGINT),
  CHECKED_DIVIDE(ResultType.BIGINT),
  CHECKED_MOD(ResultType.BIGINT),
  /** {@code (a, view)}. */
  CHECKED_ABS(ResultType.BIGINT),
  /** {@code (a, least, most, what, view)}: the whole number itself, if it is in the range. */
  CHECKED_RANGE(ResultType.FIRST_ARGUMENT),

  /** {@code (a, b, type, view)} on exact numbers, like the four after it. */
  CHECKED_DECIMAL_ADD(ResultType.NAMED),
  CHECKED_DECIMAL_SUBTRACT(ResultType.NAMED),
  CHECKED_DECIMAL_MULTIPLY(ResultType.NAMED),
  CHECKED_DECIMAL_DIVIDE(ResultType.NAMED),
  CHECKED_DECIMAL_MOD(ResultType.NAMED),
  /** {@code (a, b, type, view)} with a {@code FLOAT} or {@code DOUBLE} result. */
  CHECKED_FLOAT_DIVIDE(ResultType.NAMED),
  /** {@code (a, digits, type, view)}, like the one after it. */
  CHECKED_ROUND(ResultType.NAMED),
  CHECKED_TRUNCATE(ResultType.NAMED),

  /** {@code (SUM(x), SUM(CAST(x AS DOUBLE)), view)}. */
  CHECKED_SUM(ResultType.BIGINT),
  /** {@code (SUM(x), SUM(CAST(x AS DOUBLE)), COUNT(x))}. */
  CHECKED_AVG(ResultType.DOUBLE),
  /** {@code (x)}: a decimal's last 19 digits, in their places. */
  LOW_DIGITS(ResultType.FIRST_ARGUMENT),
  /** {@code (x)}: the digits before those as a whole number, or {@code NULL} if there are none. */
  HIGH_DIGITS(ResultType.HIGH_DIGITS),
  /** {@code (SUM(LOW_DIGITS(x)), SUM(HIGH_DIGITS(x)), view)}. */
  CHECKED_DECIMAL_SUM(ResultType.FIRST_ARGUMENT),
  /** {@code (SUM(DISTINCT x), SUM(ABS(HIGH_DIGITS(x))), view)}. */
  CHECKED_DISTINCT_SUM(ResultType.FIRST_ARGUMENT),
  /** {@code (SUM(x), SUM(LOW_DIGITS(x * x)), SUM(HIGH_DIGITS(x * x)), COUNT(x), isSample)}. */
  CHECKED_VARIANCE(ResultType.NULLABLE_DOUBLE),

  /** {@code (timestamp)}. */
  MILLIS_OF(ResultType.BIGINT),
  /** {@code (rows)}. */
  WITHOUT_NULL_ROWS(ResultType.WHOLE_ROWS),
  /** {@code (element)}. */
  OR_NULL(ResultType.NULLABLE_FIRST_ARGUMENT),

  /** {@code (a, type, view)}. */
  CHECKED_CAST(ResultType.NAMED),
  /** {@code (a, type)}. */
  CHECKED_TRY_CAST(ResultType.NULLABLE_NAMED),

  /** {@code (text [, pattern], view)}, like the two after it. */
  CHECKED_TO_DATE(ResultType.DATE),
  CHECKED_TO_TIMESTAMP(ResultType.TIMESTAMP),
  CHECKED_UNIX_TIMESTAMP(ResultType.BIGINT),
  /** {@code (text, pattern)}, like the one after it. Specs call these two themselves. */
  TRY_TO_DATE(ResultType.DATE),
  TRY_TO_TIMESTAMP(ResultType.TIMESTAMP),
  /** {@code (text [, pattern [, zone]], view)}. */
  CHECKED_TO_TIMESTAMP_LTZ(ResultType.TIMESTAMP_LTZ),
  /** {@code (text, fromZone, toZone, view)}. */
  CHECKED_CONVERT_TZ(ResultType.STRING),
  /** {@code (number, precision, view)}. */
  CHECKED_FROM_EPOCH(ResultType.TIMESTAMP_LTZ),
  /** {@code (unit, from, to)} for the units {@code 'SECOND'} and {@code 'MINUTE'}. */
  CHECKED_TIMESTAMPDIFF(ResultType.BIGINT),
  /** {@code (unit, timestamp)}. */
  CHECKED_EXTRACT(ResultType.BIGINT),
  /** {@code (time, unit)}, like the one after it. */
  CHECKED_FLOOR(ResultType.FIRST_ARGUMENT),
  CHECKED_CEIL(ResultType.FIRST_ARGUMENT),

  /** {@code (problem)}: stops the job with the problem, or is true if that is {@code NULL}. */
  CHECKED_ROW(ResultType.BOOLEAN),
  /** {@code (view)}: true, as the optimizer cannot know. */
  ONLY_FOR(ResultType.BOOLEAN),
  /**
   * {@code (tally, relation, screen, reason)}: the reason, which is counted unless it is {@code
   * NULL}.
   */
  TALLIED(ResultType.STRING),
  /** {@code (names, values...)}, with a name on each line. */
  VALUES_AS_JSON(ResultType.STRING),
  /** {@code (watermark, time, every, offset)}: whether the first window of a time has closed. */
  FIRST_WINDOW_CLOSED(ResultType.BOOLEAN),
  /** {@code (watermark, bound, bound)}: whether the window between two bounds has closed. */
  WINDOW_CLOSED(ResultType.BOOLEAN),
  /** {@code (order, keys...)}, with an order such as {@code 'ASC, DESC NULLS HIGH'}. */
  PRECEDENCE(ResultType.BYTES),

  /** As Flink's function without the prefix, like the two after it. Only plans call these. */
  PREPARED_DATE_FORMAT(ResultType.STRING),
  PREPARED_REGEXP_EXTRACT(ResultType.STRING),
  PREPARED_REGEXP_REPLACE(ResultType.STRING);

  private final ResultType resultType;

  BuiltIn(ResultType resultType) {
    this.resultType = resultType;
  }

  ResultType resultType() {
    return resultType;
  }

  /** Whether the last argument of a function, named in any case, only says which view calls it. */
  public static boolean namesItsView(String function) {
    return Stream.of(values())
        .filter(builtIn -> builtIn.name().equalsIgnoreCase(function))
        .anyMatch(
            builtIn ->
                switch (builtIn) {
                  case CHECKED_ROW -> false;
                  case CHECKED_SUM, CHECKED_DECIMAL_SUM, CHECKED_DISTINCT_SUM -> true;
                  default -> builtIn.canStop();
                });
  }

  boolean canStop() {
    return switch (this) {
      case CHECKED_TRY_CAST,
          CHECKED_TIMESTAMPDIFF,
          CHECKED_EXTRACT,
          CHECKED_FLOOR,
          CHECKED_CEIL,
          CHECKED_SUM,
          CHECKED_AVG,
          CHECKED_DECIMAL_SUM,
          CHECKED_DISTINCT_SUM,
          CHECKED_VARIANCE ->
          false;
      default -> name().startsWith("CHECKED_");
    };
  }

  CheckedFunction create() {
    CheckedFunction function =
        switch (this) {
          case CHECKED_ADD -> new WholeArithmetic.Add();
          case CHECKED_SUBTRACT -> new WholeArithmetic.Subtract();
          case CHECKED_MULTIPLY -> new WholeArithmetic.Multiply();
          case CHECKED_DIVIDE -> new WholeArithmetic.Divide();
          case CHECKED_MOD -> new WholeArithmetic.Mod();
          case CHECKED_ABS -> new WholeArithmetic.Abs();
          case CHECKED_RANGE -> new WholeArithmetic.InRange();
          case CHECKED_DECIMAL_ADD,
              CHECKED_DECIMAL_SUBTRACT,
              CHECKED_DECIMAL_MULTIPLY,
              CHECKED_DECIMAL_DIVIDE,
              CHECKED_DECIMAL_MOD ->
              new DecimalArithmetic();
          case CHECKED_FLOAT_DIVIDE -> new FloatDivision();
          case CHECKED_ROUND, CHECKED_TRUNCATE -> new Rounding();
          case CHECKED_SUM -> new Totals.WholeSum();
          case CHECKED_AVG -> new Totals.WholeAverage();
          case LOW_DIGITS -> new Totals.LowDigits();
          case HIGH_DIGITS -> new Totals.HighDigits();
          case CHECKED_DECIMAL_SUM -> new Totals.DecimalSum();
          case CHECKED_DISTINCT_SUM -> new Totals.DistinctSum();
          case CHECKED_VARIANCE -> new Totals.Variance();
          case CHECKED_CAST -> new Cast.OrStop();
          case CHECKED_TRY_CAST -> new Cast.OrNull();
          case CHECKED_TO_DATE -> new DateParsing.ToDate();
          case CHECKED_TO_TIMESTAMP -> new DateParsing.ToTimestamp();
          case CHECKED_UNIX_TIMESTAMP -> new DateParsing.UnixTimestamp();
          case CHECKED_TO_TIMESTAMP_LTZ -> new DateParsing.ToInstant();
          case CHECKED_CONVERT_TZ -> new DateParsing.ConvertZone();
          case CHECKED_FROM_EPOCH -> new DateArithmetic.FromEpoch();
          case CHECKED_TIMESTAMPDIFF -> new DateArithmetic.Difference();
          case CHECKED_EXTRACT -> new DateArithmetic.Extract();
          case CHECKED_FLOOR, CHECKED_CEIL -> new DateRounding();
          case CHECKED_ROW -> new Accounting.Stop();
          case ONLY_FOR -> new Accounting.OnlyFor();
          case TALLIED -> new Accounting.Tallied();
          case VALUES_AS_JSON -> new Accounting.AsJson();
          case FIRST_WINDOW_CLOSED -> new ClosedWindows.OfTime();
          case WINDOW_CLOSED -> new ClosedWindows.OfBounds();
          case MILLIS_OF -> new Millis();
          case WITHOUT_NULL_ROWS -> new WholeRows();
          case TRY_TO_DATE -> new DateParsing.TryToDate();
          case TRY_TO_TIMESTAMP -> new DateParsing.TryToTimestamp();
          case OR_NULL -> new OrNull();
          case PRECEDENCE -> new Precedence();
          case PREPARED_DATE_FORMAT -> new Prepared.DateFormat();
          case PREPARED_REGEXP_EXTRACT -> new Prepared.Extract();
          case PREPARED_REGEXP_REPLACE -> new Prepared.Replace();
        };
    return function.as(this);
  }
}
