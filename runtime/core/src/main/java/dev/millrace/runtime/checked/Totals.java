package dev.millrace.runtime.checked;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;

/**
 * Exact totals, put together from Flink's own sums so that hash and two-phase aggregation stay. In
 * Flink 2.2 a {@code BIGINT} sum wraps around, and a {@code DECIMAL} sum that overflows starts
 * anew.
 */
public final class Totals {
  /** Sums of numbers this long cannot overflow 38 digits in under 10^19 rows. */
  public static final int HALF_OF_THE_DIGITS = 19;

  private static final double WRAP = 0x1p64;

  private Totals() {}

  /** A wrapped sum is right but for a multiple of 2^64, which even a rough sum reveals. */
  private static long wraps(long sum, double roughSum) {
    return Math.round((roughSum - (double) sum) / WRAP);
  }

  private static boolean hasHighDigits(BigDecimal value) {
    return value.precision() > HALF_OF_THE_DIGITS;
  }

  private static BigDecimal high(BigDecimal value) {
    return value.movePointRight(value.scale() - HALF_OF_THE_DIGITS).setScale(0, RoundingMode.DOWN);
  }

  private static BigDecimal joined(DecimalData low, @Nullable DecimalData high) {
    return high == null
        ? low.toBigDecimal()
        : low.toBigDecimal()
            .add(high.toBigDecimal().movePointRight(HALF_OF_THE_DIGITS - low.scale()));
  }

  /** The sum of {@code BIGINT}s. */
  public static final class WholeSum extends CheckedFunction {
    public @Nullable Long eval(@Nullable Long sum, @Nullable Double roughSum, StringData view) {
      long wraps = sum == null || roughSum == null ? 0 : wraps(sum, roughSum);
      if (sum != null && wraps != 0) {
        BigInteger exact =
            BigInteger.valueOf(wraps).shiftLeft(Long.SIZE).add(BigInteger.valueOf(sum));
        throw overflow(view, "a SUM of " + exact, call().result());
      }
      return sum;
    }
  }

  /** The average of {@code BIGINT}s, however large their sum. */
  public static final class WholeAverage extends CheckedFunction {
    public @Nullable Double eval(
        @Nullable Long sum, @Nullable Double roughSum, @Nullable Long count) {
      if (sum == null || roughSum == null || count == null) {
        return null;
      }
      return ((double) wraps(sum, roughSum) * WRAP + sum.doubleValue()) / count.doubleValue();
    }
  }

  /** The part of a decimal that is safe to sum as it is. */
  public static final class LowDigits extends CheckedFunction {
    public @Nullable DecimalData eval(@Nullable DecimalData number) {
      if (number == null || !hasHighDigits(number.toBigDecimal())) {
        return number;
      }
      BigDecimal value = number.toBigDecimal();
      BigDecimal low =
          value.subtract(high(value).movePointRight(HALF_OF_THE_DIGITS - value.scale()));
      return DecimalData.fromBigDecimal(low, number.precision(), number.scale());
    }
  }

  /** The rest of it. Nearly always that is {@code NULL}, which a sum skips. */
  public static final class HighDigits extends CheckedFunction {
    public @Nullable DecimalData eval(@Nullable DecimalData number) {
      if (number == null || !hasHighDigits(number.toBigDecimal())) {
        return null;
      }
      return DecimalData.fromBigDecimal(high(number.toBigDecimal()), HALF_OF_THE_DIGITS, 0);
    }
  }

  /** The sum of long decimals, which stops only if the total itself does not fit. */
  public static final class DecimalSum extends CheckedFunction {
    public @Nullable DecimalData eval(
        @Nullable DecimalData low, @Nullable DecimalData high, StringData view) {
      if (low == null || high == null) {
        return low;
      }
      BigDecimal exact = joined(low, high);
      DecimalData sum = (DecimalData) Numbers.fit(exact, call().result());
      if (sum == null) {
        throw overflow(view, "a SUM of " + exact.toPlainString(), call().result());
      }
      return sum;
    }
  }

  /** Distinct values cannot be summed in halves, so this stops if any order of adding overflows. */
  public static final class DistinctSum extends CheckedFunction {
    /** Leaves room for the low digits of 10^12 values. */
    private static final BigDecimal LIMIT = new BigDecimal("9999999e12");

    public @Nullable DecimalData eval(
        @Nullable DecimalData sum, @Nullable DecimalData absoluteHigh, StringData view) {
      if (absoluteHigh != null && absoluteHigh.toBigDecimal().compareTo(LIMIT) > 0) {
        throw overflow(view, "a SUM of the absolute values under DISTINCT", call().result());
      }
      return sum;
    }
  }

  /** The variance from exact sums. From rounded ones, that of large, close numbers is noise. */
  public static final class Variance extends CheckedFunction {
    public @Nullable Double eval(
        @Nullable DecimalData sum,
        @Nullable DecimalData lowSquares,
        @Nullable DecimalData highSquares,
        @Nullable Long count,
        Boolean isSample) {
      if (sum == null || lowSquares == null || count == null || count == (isSample ? 1 : 0)) {
        return null;
      }
      BigDecimal spread =
          joined(lowSquares, highSquares)
              .multiply(BigDecimal.valueOf(count))
              .subtract(sum.toBigDecimal().pow(2));
      return spread.doubleValue() / count.doubleValue() / (double) (isSample ? count - 1 : count);
    }
  }
}
