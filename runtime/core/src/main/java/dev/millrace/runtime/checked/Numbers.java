package dev.millrace.runtime.checked;

import java.math.BigDecimal;
import java.math.BigInteger;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.DecimalDataUtils;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.jspecify.annotations.Nullable;

/** Moves numbers between Flink's internal classes. A result is null if the number does not fit. */
final class Numbers {
  /** No exact type has more digits before the point, or after it. */
  private static final int MOST_DIGITS = DecimalType.MAX_PRECISION;

  /** A long holds any number this long. */
  private static final int MOST_SAFE_DIGITS = 18;

  private Numbers() {}

  static boolean isFinite(Object number) {
    return !isApproximate(number) || Double.isFinite(((Number) number).doubleValue());
  }

  /** A finite number's value. A floating-point number is what it prints as, as in Flink. */
  static BigDecimal exact(Object number) {
    if (number instanceof DecimalData decimal) {
      return decimal.toBigDecimal();
    }
    return isApproximate(number)
        ? new BigDecimal(number.toString())
        : BigDecimal.valueOf(((Number) number).longValue());
  }

  static double approximate(Object number) {
    return number instanceof DecimalData decimal
        ? DecimalDataUtils.doubleValue(decimal)
        : ((Number) number).doubleValue();
  }

  /**
   * Rounds half up to a decimal's scale, and drops the fraction for a whole type, as Flink does.
   */
  static @Nullable Object fit(BigDecimal value, LogicalType type) {
    if (type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
      return fit(value.doubleValue(), type);
    }
    // Rescaling 1e999999999 or its inverse would take minutes.
    long wholeDigits = (long) value.precision() - value.scale();
    BigDecimal bounded =
        value.signum() == 0 || wholeDigits < -MOST_DIGITS ? BigDecimal.ZERO : value;
    if (bounded.signum() != 0 && wholeDigits > MOST_DIGITS) {
      return null;
    }
    if (type instanceof DecimalType decimal) {
      return DecimalData.fromBigDecimal(bounded, decimal.getPrecision(), decimal.getScale());
    }
    if (wholeDigits <= MOST_SAFE_DIGITS) {
      return fit(bounded.longValue(), type);
    }
    BigInteger whole = bounded.toBigInteger();
    return whole.bitLength() < Long.SIZE ? fit(whole.longValue(), type) : null;
  }

  static @Nullable Object fit(long value, LogicalType type) {
    return switch (type.getTypeRoot()) {
      case BIGINT -> Long.valueOf(value);
      case INTEGER -> (int) value == value ? Integer.valueOf((int) value) : null;
      case SMALLINT -> (short) value == value ? Short.valueOf((short) value) : null;
      case TINYINT -> (byte) value == value ? Byte.valueOf((byte) value) : null;
      default -> fit(BigDecimal.valueOf(value), type);
    };
  }

  static @Nullable Object fit(double value, LogicalType type) {
    return switch (type.getTypeRoot()) {
      case DOUBLE -> Double.isFinite(value) ? Double.valueOf(value) : null;
      case FLOAT -> Float.isFinite((float) value) ? Float.valueOf((float) value) : null;
      case DECIMAL -> Double.isFinite(value) ? fit(BigDecimal.valueOf(value), type) : null;
      default -> value >= -0x1p63 && value < 0x1p63 ? fit((long) value, type) : null;
    };
  }

  private static boolean isApproximate(Object number) {
    return number instanceof Double || number instanceof Float;
  }
}
