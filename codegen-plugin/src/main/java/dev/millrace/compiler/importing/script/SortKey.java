package dev.millrace.compiler.importing.script;

import java.util.EnumSet;
import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/**
 * An item of {@code ORDER BY}.
 *
 * @param direction what follows the expression, such as {@code " DESC NULLS FIRST"}
 */
record SortKey(SqlNode value, String direction) {
  static SortKey of(SqlNode item) {
    if (!item.isA(EnumSet.of(SqlKind.DESCENDING, SqlKind.NULLS_FIRST, SqlKind.NULLS_LAST))) {
      return new SortKey(item, "");
    }
    SqlCall call = (SqlCall) item;
    SortKey inner = of(call.operand(0));
    return new SortKey(inner.value(), inner.direction() + " " + call.getOperator().getName());
  }

  static List<SortKey> all(SqlNodeList items) {
    return Syntax.items(items).stream().map(SortKey::of).toList();
  }
}
