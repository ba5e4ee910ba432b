package dev.millrace.compiler.checked;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;

/** Bounds on an exact number, both included. */
record Range(BigDecimal least, BigDecimal most) {
  static final Range INT = of(Integer.MIN_VALUE, Integer.MAX_VALUE);
  static final Range BIGINT = of(Long.MIN_VALUE, Long.MAX_VALUE);

  static Range of(long least, long most) {
    return new Range(BigDecimal.valueOf(least), BigDecimal.valueOf(most));
  }

  static Range of(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case TINYINT -> of(Byte.MIN_VALUE, Byte.MAX_VALUE);
      case SMALLINT -> of(Short.MIN_VALUE, Short.MAX_VALUE);
      case INTEGER -> INT;
      case BIGINT -> BIGINT;
      case DECIMAL -> {
        DecimalType decimal = (DecimalType) type;
        BigInteger nines = BigInteger.TEN.pow(decimal.getPrecision()).subtract(BigInteger.ONE);
        yield around(new BigDecimal(nines, decimal.getScale()));
      }
      default -> throw new IllegalArgumentException(type + " is no exact number");
    };
  }

  static Range around(BigDecimal size) {
    return new Range(size.negate(), size);
  }

  boolean isWithin(Range other) {
    return least.compareTo(other.least) >= 0 && most.compareTo(other.most) <= 0;
  }

  boolean fits(LogicalType type) {
    return isWithin(of(type));
  }

  boolean contains(long value) {
    return of(value, value).isWithin(this);
  }

  /** The largest absolute value. */
  BigDecimal size() {
    return least.abs().max(most.abs());
  }

  Range union(Range other) {
    return new Range(least.min(other.least), most.max(other.most));
  }

  Range negated() {
    return new Range(most.negate(), least.negate());
  }

  Range absolute() {
    return new Range(BigDecimal.ZERO, size());
  }

  Range plus(Range other) {
    return new Range(least.add(other.least), most.add(other.most));
  }

  Range times(Range other) {
    return corners(other, BigDecimal::multiply);
  }

  /** The quotients by a divisor that cannot be zero, rounded outwards to whole numbers. */
  Range dividedBy(Range divisor) {
    return corners(divisor, (a, b) -> a.divide(b, 0, RoundingMode.UP));
  }

  /** Wide enough for the values after any rounding to a scale. */
  Range roundedTo(int scale) {
    return new Range(
        least.setScale(scale, RoundingMode.FLOOR), most.setScale(scale, RoundingMode.CEILING));
  }

  private Range corners(Range other, BinaryOperator<BigDecimal> operation) {
    List<BigDecimal> corners =
        List.of(
            operation.apply(least, other.least),
            operation.apply(least, other.most),
            operation.apply(most, other.least),
            operation.apply(most, other.most));
    return new Range(Collections.min(corners), Collections.max(corners));
  }
}
