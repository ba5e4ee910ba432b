package dev.millrace.runtime.checked;

import dev.millrace.runtime.DataException;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.types.logical.BigIntType;
import org.jspecify.annotations.Nullable;

/** Arithmetic on whole numbers with a {@code BIGINT} result, which Flink 2.2 lets wrap around. */
public final class WholeArithmetic {
  private WholeArithmetic() {}

  private static DataException overflow(StringData view, String operation) {
    return CheckedFunction.overflow(view, operation, new BigIntType());
  }

  /** {@code a + b}. */
  public static final class Add extends CheckedFunction {
    public @Nullable Long eval(@Nullable Number a, @Nullable Number b, StringData view) {
      if (a == null || b == null) {
        return null;
      }
      try {
        return Math.addExact(a.longValue(), b.longValue());
      } catch (ArithmeticException e) {
        throw WholeArithmetic.overflow(view, a + " + " + b);
      }
    }
  }

  /** {@code a - b}. */
  public static final class Subtract extends CheckedFunction {
    public @Nullable Long eval(@Nullable Number a, @Nullable Number b, StringData view) {
      if (a == null || b == null) {
        return null;
      }
      try {
        return Math.subtractExact(a.longValue(), b.longValue());
      } catch (ArithmeticException e) {
        throw WholeArithmetic.overflow(view, a + " - " + b);
      }
    }
  }

  /** {@code a * b}. */
  public static final class Multiply extends CheckedFunction {
    public @Nullable Long eval(@Nullable Number a, @Nullable Number b, StringData view) {
      if (a == null || b == null) {
        return null;
      }
      try {
        return Math.multiplyExact(a.longValue(), b.longValue());
      } catch (ArithmeticException e) {
        throw WholeArithmetic.overflow(view, a + " * " + b);
      }
    }
  }

  /** {@code a / b}, towards zero. */
  public static final class Divide extends CheckedFunction {
    public @Nullable Long eval(@Nullable Number a, @Nullable Number b, StringData view) {
      if (a == null || b == null) {
        return null;
      }
      long dividend = a.longValue();
      long divisor = b.longValue();
      if (divisor == 0) {
        throw divisionByZero(view, a + " / 0");
      }
      if (divisor == -1 && dividend == Long.MIN_VALUE) {
        throw WholeArithmetic.overflow(view, a + " / -1");
      }
      return dividend / divisor;
    }
  }

  /** {@code MOD(a, b)}. */
  public static final class Mod extends CheckedFunction {
    public @Nullable Long eval(@Nullable Number a, @Nullable Number b, StringData view) {
      if (a == null || b == null) {
        return null;
      }
      if (b.longValue() == 0) {
        throw divisionByZero(view, a + " % 0");
      }
      return a.longValue() % b.longValue();
    }
  }

  /** {@code ABS(a)}. */
  public static final class Abs extends CheckedFunction {
    public @Nullable Long eval(@Nullable Number a, StringData view) {
      if (a == null) {
        return null;
      }
      if (a.longValue() == Long.MIN_VALUE) {
        throw WholeArithmetic.overflow(view, "ABS(" + a + ")");
      }
      return Math.abs(a.longValue());
    }
  }

  /** Guards the argument of a Flink function that is right only within a range. */
  public static final class InRange extends CheckedFunction {
    public @Nullable Number eval(
        @Nullable Number a, Number least, Number most, StringData what, StringData view) {
      if (a != null && (a.longValue() < least.longValue() || a.longValue() > most.longValue())) {
        throw failure(view, what + " must be from " + least + " to " + most + ", but is " + a);
      }
      return a;
    }
  }
}
