package dev.millrace.compiler.lower;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Tells whether one type holds every value of another. */
final class Widening {
  private static final int FLOAT_DIGITS = 6;
  private static final int DOUBLE_DIGITS = 15;

  private Widening() {}

  /** NULL is no concern here: Flink stops a job that writes one where none is allowed. */
  static boolean losesNothing(LogicalType from, LogicalType to) {
    if (from.is(LogicalTypeFamily.NUMERIC) && to.is(LogicalTypeFamily.NUMERIC)) {
      return numberFits(from, to);
    }
    // Flink hands a string to a sink whole, whatever length the sink declares.
    for (LogicalTypeFamily strings :
        List.of(LogicalTypeFamily.CHARACTER_STRING, LogicalTypeFamily.BINARY_STRING)) {
      if (from.is(strings)) {
        return to.is(strings);
      }
    }
    if (from.getTypeRoot() != to.getTypeRoot()) {
      return from.is(LogicalTypeRoot.DATE) && to.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE);
    }
    if (from.isAnyOf(LogicalTypeFamily.TIMESTAMP, LogicalTypeFamily.TIME)) {
      return LogicalTypeChecks.getPrecision(from) <= LogicalTypeChecks.getPrecision(to);
    }
    // Flink casts a row's fields by position.
    if (from.is(LogicalTypeRoot.ROW)
        && !LogicalTypeChecks.getFieldNames(from).equals(LogicalTypeChecks.getFieldNames(to))) {
      return false;
    }
    return from.getChildren().size() == to.getChildren().size()
        && IntStream.range(0, from.getChildren().size())
            .allMatch(
                index -> losesNothing(from.getChildren().get(index), to.getChildren().get(index)));
  }

  private static boolean numberFits(LogicalType from, LogicalType to) {
    if (from.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
      return to.is(LogicalTypeRoot.DOUBLE) || to.is(from.getTypeRoot());
    }
    int digits = LogicalTypeChecks.getPrecision(from);
    int scale = LogicalTypeChecks.getScale(from);
    if (to.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
      return digits <= (to.is(LogicalTypeRoot.FLOAT) ? FLOAT_DIGITS : DOUBLE_DIGITS);
    }
    // A whole-number type holds only some of the numbers that have its count of digits.
    int spare =
        to.is(LogicalTypeFamily.INTEGER_NUMERIC) && from.is(LogicalTypeRoot.DECIMAL) ? 1 : 0;
    int toScale = LogicalTypeChecks.getScale(to);
    return scale <= toScale
        && digits - scale + spare <= LogicalTypeChecks.getPrecision(to) - toScale;
  }
}
