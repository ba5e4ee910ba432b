package dev.millrace.runtime.checked;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;

/**
 * {@code ROUND} and {@code TRUNCATE}. In Flink 2.2 rounding up can wrap around or give {@code
 * NULL}, and both throw on {@code NaN}, as does truncating a {@code DOUBLE} from 1e20 up.
 */
public final class Rounding extends CheckedFunction {
  /** More places than any number has, on either side of the point. */
  private static final int MOST_PLACES = 400;

  public @Nullable Object eval(
      @Nullable Object number, @Nullable Number digits, StringData typeName, StringData view) {
    if (number == null || digits == null) {
      return null;
    }
    if (!Numbers.isFinite(number)) {
      return number;
    }
    boolean rounds = builtIn() == BuiltIn.CHECKED_ROUND;
    BigDecimal value = Numbers.exact(number);
    int places = (int) Math.max(-MOST_PLACES, Math.min(digits.longValue(), value.scale()));
    Object result =
        Numbers.fit(
            value.setScale(places, rounds ? RoundingMode.HALF_UP : RoundingMode.DOWN),
            call().result());
    if (result == null) {
      throw overflow(view, "ROUND(" + number + ", " + digits + ")", call().result());
    }
    return result;
  }
}
