package dev.millrace.compiler.checked;

import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * Keeps the fraction of numbers that Flink brings to one type. Where that would take over 38
 * digits, Flink 2.2 rounds it away, so that 1.6 equals a {@code DECIMAL(38, 0)} of 2.
 */
final class CommonTypes {
  private static final Set<String> UNIFYING =
      Set.of(
          "=",
          "<>",
          "IS DISTINCT FROM",
          "IS NOT DISTINCT FROM",
          "IN",
          "NOT IN",
          "CASE",
          "COALESCE",
          "IFNULL",
          "NULLIF",
          "IF",
          "GREATEST",
          "LEAST",
          "ARRAY");

  private final Context context;
  private final Casts casts;

  CommonTypes(Context context, Casts casts) {
    this.context = context;
    this.casts = casts;
  }

  /** The call, with a checked cast on each operand that leaves no room for the longest fraction. */
  SqlCall align(SqlCall call) {
    if (!UNIFYING.contains(Nodes.name(call))) {
      return call;
    }
    int scale =
        Nodes.values(call).stream()
            .map(context::type)
            .filter(type -> type.is(LogicalTypeRoot.DECIMAL))
            .mapToInt(LogicalTypeChecks::getScale)
            .max()
            .orElse(0);
    DecimalType common = new DecimalType(DecimalType.MAX_PRECISION, scale);
    return scale == 0 ? call : Nodes.mapValues(call, value -> aligned(value, common));
  }

  private SqlNode aligned(SqlNode value, DecimalType common) {
    return context.is(value, LogicalTypeFamily.EXACT_NUMERIC)
            && !Range.of(context.type(value)).fits(common)
        ? casts.to(value, common)
        : value;
  }
}
