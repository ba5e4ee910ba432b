package dev.millrace.compiler.checked;

import dev.millrace.compiler.sql.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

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
    if (!UNIFYING.contains(context.name(call))) {
      return call;
    }
    DecimalType common = common(Nodes.values(call).stream().map(context::type));
    return Nodes.mapValues(
        call, value -> isTooLong(context.type(value), common) ? casts.to(value, common) : value);
  }

  /** The same for the columns of a {@code UNION}, {@code INTERSECT} or {@code EXCEPT}. */
  SqlNode alignBranches(SqlNode query) {
    List<RowType> rows = context.branches(query);
    List<DecimalType> common =
        IntStream.range(0, rows.get(0).getFieldCount())
            .mapToObj(i -> common(rows.stream().map(row -> row.getTypeAt(i))))
            .toList();
    List<@Nullable SqlNode> branches = new ArrayList<>();
    for (int i = 0; i < rows.size(); i++) {
      branches.add(alignedBranch(((SqlCall) query).operand(i), rows.get(i), common));
    }
    return Trees.withChildren(query, branches);
  }

  private SqlNode alignedBranch(SqlNode branch, RowType row, List<DecimalType> common) {
    if (IntStream.range(0, common.size())
        .noneMatch(i -> isTooLong(row.getTypeAt(i), common.get(i)))) {
      return branch;
    }
    List<SqlNode> columns = new ArrayList<>();
    List<SqlNode> items = new ArrayList<>();
    for (int i = 0; i < common.size(); i++) {
      SqlNode column = Nodes.identifier("c" + i);
      SqlNode value =
          isTooLong(row.getTypeAt(i), common.get(i))
              ? casts.checked(column, common.get(i))
              : column;
      columns.add(column);
      items.add(
          Nodes.call(SqlStdOperatorTable.AS, value, Nodes.identifier(row.getFieldNames().get(i))));
    }
    return Nodes.select(items, branch, columns);
  }

  /** The longest type that keeps the fraction of each. */
  private static DecimalType common(Stream<LogicalType> types) {
    int scale =
        types
            .filter(type -> type.is(LogicalTypeRoot.DECIMAL))
            .mapToInt(LogicalTypeChecks::getScale)
            .max()
            .orElse(0);
    return new DecimalType(DecimalType.MAX_PRECISION, scale);
  }

  private static boolean isTooLong(LogicalType type, DecimalType common) {
    return type.is(LogicalTypeFamily.EXACT_NUMERIC) && !Range.of(type).fits(common);
  }
}
