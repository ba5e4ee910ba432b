package dev.millrace.runtime.checked;

import java.time.ZoneId;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.utils.DateTimeUtils;
import org.jspecify.annotations.Nullable;

/** A cast between two types' internal classes, which gives null for a value it cannot keep. */
@FunctionalInterface
interface Conversion {
  @Nullable Object apply(Object value);

  static Conversion of(LogicalType from, LogicalType to, ZoneId zone) {
    if (from.copy(true).equals(to.copy(true))) {
      return value -> value;
    }
    if (from.is(LogicalTypeFamily.CHARACTER_STRING)) {
      return TextConversions.to(to, zone);
    }
    return switch (from.getTypeRoot()) {
      case TINYINT, SMALLINT, INTEGER, BIGINT ->
          value -> Numbers.fit(((Number) value).longValue(), to);
      case DECIMAL -> value -> Numbers.fit(Numbers.exact(value), to);
      case FLOAT, DOUBLE -> value -> fromApproximate((Number) value, to);
      case TIMESTAMP_WITHOUT_TIME_ZONE -> value -> fromTimestamp((TimestampData) value, to);
      case ARRAY ->
          NestedConversions.ofArray(from.getChildren().get(0), to.getChildren().get(0), zone);
      case MAP -> NestedConversions.ofMap(from.getChildren(), to.getChildren(), zone);
      case ROW -> NestedConversions.ofRow(from.getChildren(), to.getChildren(), zone);
      default -> throw new IllegalArgumentException("no checked cast from " + from + " to " + to);
    };
  }

  private static @Nullable Object fromApproximate(Number value, LogicalType to) {
    if (to.is(LogicalTypeRoot.FLOAT) && !Numbers.isFinite(value)) {
      return value.floatValue();
    }
    return Numbers.fit(value.doubleValue(), to);
  }

  /** Flink 2.2 divides towards zero, so before 1970 it is a day late and its times are negative. */
  private static Object fromTimestamp(TimestampData value, LogicalType to) {
    long millis = value.getMillisecond();
    return to.is(LogicalTypeRoot.DATE)
        ? (int) Math.floorDiv(millis, DateTimeUtils.MILLIS_PER_DAY)
        : DateTimeUtils.applyTimePrecisionTruncation(
            (int) Math.floorMod(millis, DateTimeUtils.MILLIS_PER_DAY),
            LogicalTypeChecks.getPrecision(to));
  }
}
