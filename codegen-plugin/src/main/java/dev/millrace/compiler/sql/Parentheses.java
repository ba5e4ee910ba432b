package dev.millrace.compiler.sql;

import java.util.EnumSet;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSpecialOperator;
import org.apache.calcite.sql.SqlWriter;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.parser.SqlParserPos;

/** Puts in the parentheses that Calcite 1.36 leaves out when it writes a tree. */
final class Parentheses extends SqlSpecialOperator {
  private static final Parentheses OPERATOR = new Parentheses();

  /** Where {@code TABLE t PARTITION BY (a, b)} keeps its keys. */
  private static final int PARTITION_KEYS = 1;

  private Parentheses() {
    super("()", SqlKind.OTHER, MDX_PRECEDENCE);
  }

  static SqlNode restored(SqlNode node) {
    return Trees.mapChildren(
        node,
        child -> {
          SqlNode inner = restored(child);
          if (isKeyList(child, node)) {
            return SqlNodeList.of(around(inner));
          }
          return isBareQuery(child) && holdsValues(node, child) ? around(inner) : inner;
        });
  }

  private static boolean isKeyList(SqlNode child, SqlNode parent) {
    return parent.getKind() == SqlKind.SET_SEMANTICS_TABLE
        && child == ((SqlCall) parent).operand(PARTITION_KEYS)
        && ((SqlNodeList) child).size() > 1;
  }

  /** A {@code SELECT} writes its own parentheses. */
  private static boolean isBareQuery(SqlNode node) {
    return node.isA(SqlKind.QUERY)
        && node.getKind() != SqlKind.SELECT
        && node.getKind() != SqlKind.EXPLICIT_TABLE;
  }

  private static boolean holdsValues(SqlNode parent, SqlNode child) {
    if (parent instanceof SqlSelect select) {
      return child == select.getWhere() || child == select.getHaving();
    }
    return parent instanceof SqlNodeList
        || parent instanceof SqlCase
        || parent.isA(
            EnumSet.of(
                SqlKind.ROW,
                SqlKind.ARRAY_VALUE_CONSTRUCTOR,
                SqlKind.MAP_VALUE_CONSTRUCTOR,
                SqlKind.ARGUMENT_ASSIGNMENT))
        || (parent instanceof SqlCall call && call.getOperator() instanceof SqlFunction);
  }

  private static SqlNode around(SqlNode node) {
    return OPERATOR.createCall(SqlParserPos.ZERO, new SqlNode[] {node});
  }

  @Override
  public void unparse(SqlWriter writer, SqlCall call, int leftPrecedence, int rightPrecedence) {
    SqlWriter.Frame frame = writer.startList(SqlWriter.FrameTypeEnum.SUB_QUERY, "(", ")");
    call.operand(0).unparse(writer, 0, 0);
    writer.endList(frame);
  }
}
