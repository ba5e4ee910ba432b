package dev.millrace.runtime.checked;

import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/** Division with a floating-point result, which Flink 2.2 makes infinite for a divisor of zero. */
public final class FloatDivision extends CheckedFunction {
  public @Nullable Object eval(
      @Nullable Object a, @Nullable Object b, StringData typeName, StringData view) {
    if (a == null || b == null) {
      return null;
    }
    double divisor = Numbers.approximate(b);
    if (divisor == 0) {
      throw divisionByZero(view, a + " / " + b);
    }
    double quotient = Numbers.approximate(a) / divisor;
    if (call().result().is(LogicalTypeRoot.FLOAT)) {
      return (float) quotient;
    }
    return quotient;
  }
}
