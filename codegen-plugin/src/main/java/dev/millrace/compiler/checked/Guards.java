package dev.millrace.compiler.checked;

import dev.millrace.compiler.sql.Trees;
import dev.millrace.runtime.checked.CheckedFunctions;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;

/**
 * Keeps Flink from computing a value that can stop the job where the SQL says that it is not
 * needed.
 */
public final class Guards {
  private Guards() {}

  /** Whether rewritten SQL has a call that can stop the job. */
  public static boolean canStop(SqlNode node) {
    return (node instanceof SqlCall call && CheckedFunctions.canStop(call.getOperator().getName()))
        || Trees.children(node).stream().anyMatch(child -> child != null && canStop(child));
  }

  /**
   * Flink computes every argument of {@code COALESCE} and {@code IFNULL}, but one branch of a
   * {@code CASE}.
   */
  static SqlNode lazily(SqlCall call, String name) {
    List<SqlNode> values = call.getOperandList();
    if (!Set.of("COALESCE", "IFNULL").contains(name)
        || values.stream().skip(1).noneMatch(Guards::canStop)) {
      return call;
    }
    List<SqlNode> tried =
        values.subList(0, values.size() - 1).stream()
            .filter(value -> !Nodes.isNull(value))
            .toList();
    SqlNode last = values.get(values.size() - 1);
    return tried.isEmpty()
        ? last
        : choice(
            tried.stream()
                .map(value -> Nodes.call(SqlStdOperatorTable.IS_NOT_NULL, value))
                .toList(),
            tried,
            last);
  }

  /**
   * Flink computes an aggregate's arguments for the rows that its {@code FILTER} leaves out, too.
   */
  static SqlCall filtered(SqlCall call) {
    if (call.getKind() != SqlKind.FILTER
        || !(call.operand(0) instanceof SqlCall aggregate)
        || !canStop(aggregate)) {
      return call;
    }
    List<SqlNode> condition = List.of(call.<SqlNode>operand(1));
    return Nodes.withOperand(
        call,
        0,
        Trees.mapChildren(
            aggregate,
            value ->
                canStop(value)
                    ? choice(condition, List.of(value), SqlLiteral.createNull(SqlParserPos.ZERO))
                    : value));
  }

  private static SqlNode choice(List<SqlNode> conditions, List<SqlNode> values, SqlNode otherwise) {
    return new SqlCase(
        SqlParserPos.ZERO,
        null,
        new SqlNodeList(conditions, SqlParserPos.ZERO),
        new SqlNodeList(values, SqlParserPos.ZERO),
        otherwise);
  }
}
