package dev.millrace.runtime.checked;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.Set;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.data.binary.BinaryStringData;
import org.apache.flink.table.data.binary.BinaryStringDataUtil;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.utils.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Casts from text. Flink 2.2 reads {@code '3.9'} as 3, {@code '1d'} as 1.0 and 30 February as 29.
 */
final class TextConversions {
  /** Parsing digits takes quadratic time, and no number needs more. */
  private static final int LONGEST_NUMBER = 2_000;

  private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "+Infinity", "-Infinity");

  private TextConversions() {}

  static Conversion to(LogicalType type, ZoneId zone) {
    Conversion conversion = throwing(type, zone);
    return text -> {
      try {
        return conversion.apply(text);
      } catch (NumberFormatException | DateTimeException | TableException e) {
        return null;
      }
    };
  }

  private static Conversion throwing(LogicalType type, ZoneId zone) {
    return switch (type.getTypeRoot()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT -> text -> whole(text.toString(), type);
      case DECIMAL -> text -> Numbers.fit(number(text.toString()), type);
      case FLOAT, DOUBLE -> text -> approximate(text.toString().strip(), type);
      case BOOLEAN -> text -> BinaryStringDataUtil.toBoolean(((BinaryStringData) text).trim());
      case CHAR, VARCHAR ->
          text ->
              ((BinaryStringData) text).numChars() <= LogicalTypeChecks.getLength(type)
                  ? text
                  : null;
      case DATE -> text -> DateText.readLocal(text.toString()).epochDay();
      case TIME_WITHOUT_TIME_ZONE ->
          text ->
              DateTimeUtils.applyTimePrecisionTruncation(
                  DateTimeUtils.toInternal(DateText.readTime(text.toString())),
                  LogicalTypeChecks.getPrecision(type));
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          text ->
              DateText.readLocal(text.toString()).timestamp(LogicalTypeChecks.getPrecision(type));
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          text ->
              DateText.read(text.toString()).instant(zone, LogicalTypeChecks.getPrecision(type));
      default -> throw new IllegalArgumentException("no checked cast from text to " + type);
    };
  }

  private static @Nullable Object whole(String text, LogicalType type) {
    BigDecimal value = number(text);
    return value.scale() <= 0 || value.stripTrailingZeros().scale() <= 0
        ? Numbers.fit(value, type)
        : null;
  }

  private static @Nullable Object approximate(String text, LogicalType type) {
    boolean isFloat = type.is(LogicalTypeRoot.FLOAT);
    // Not a conditional expression, which would promote the float.
    Number value = Double.valueOf(text);
    if (isFloat) {
      value = Float.valueOf(text);
    }
    if (NOT_FINITE.contains(text)) {
      return value;
    }
    // Java also reads its own literals, such as 1d and 0x1p3.
    boolean isDecimal =
        text.charAt(text.length() - 1) <= '9' && !text.contains("x") && !text.contains("X");
    return isDecimal && Numbers.isFinite(value) ? value : null;
  }

  private static BigDecimal number(String text) {
    if (text.length() > LONGEST_NUMBER) {
      throw new NumberFormatException("too long");
    }
    return new BigDecimal(text.strip());
  }
}
