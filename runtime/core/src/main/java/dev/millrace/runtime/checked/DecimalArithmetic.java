package dev.millrace.runtime.checked;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.DecimalType;
import org.jspecify.annotations.Nullable;

/** Arithmetic with a {@code DECIMAL} result, which Flink 2.2 makes {@code NULL} on overflow. */
public final class DecimalArithmetic extends CheckedFunction {
  public @Nullable DecimalData eval(
      @Nullable Object left, @Nullable Object right, StringData typeName, StringData view) {
    if (left == null || right == null) {
      return null;
    }
    BigDecimal a = Numbers.exact(left);
    BigDecimal b = Numbers.exact(right);
    DecimalType type = (DecimalType) call().result();
    BigDecimal exact;
    try {
      exact =
          switch (builtIn()) {
            case CHECKED_DECIMAL_ADD -> a.add(b);
            case CHECKED_DECIMAL_SUBTRACT -> a.subtract(b);
            case CHECKED_DECIMAL_MULTIPLY -> a.multiply(b);
            case CHECKED_DECIMAL_DIVIDE -> a.divide(b, type.getScale(), RoundingMode.HALF_UP);
            default -> a.remainder(b);
          };
    } catch (ArithmeticException e) {
      throw divisionByZero(view, operation(a, b));
    }
    DecimalData result = DecimalData.fromBigDecimal(exact, type.getPrecision(), type.getScale());
    if (result == null) {
      throw overflow(view, operation(a, b), type);
    }
    return result;
  }

  private String operation(BigDecimal a, BigDecimal b) {
    String symbol =
        switch (builtIn()) {
          case CHECKED_DECIMAL_ADD -> " + ";
          case CHECKED_DECIMAL_SUBTRACT -> " - ";
          case CHECKED_DECIMAL_MULTIPLY -> " * ";
          case CHECKED_DECIMAL_DIVIDE -> " / ";
          default -> " % ";
        };
    return a.toPlainString() + symbol + b.toPlainString();
  }
}
