package dev.millrace.compiler.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;

/** Searches parsed SQL. */
public final class Nodes {
  private Nodes() {}

  /** The nodes of a class in a tree, outermost first. */
  public static <T extends SqlNode> List<T> all(SqlNode root, Class<T> type) {
    List<T> found = new ArrayList<>();
    collect(root, type, found);
    return found;
  }

  /** The operands of a call or the items of a list, without those that are absent. */
  public static List<SqlNode> children(SqlNode node) {
    List<SqlNode> children =
        node instanceof SqlCall call
            ? call.getOperandList()
            : node instanceof SqlNodeList list ? list.getList() : List.of();
    return children.stream().filter(Objects::nonNull).toList();
  }

  private static <T extends SqlNode> void collect(SqlNode node, Class<T> type, List<T> found) {
    if (type.isInstance(node)) {
      found.add(type.cast(node));
    }
    children(node).forEach(child -> collect(child, type, found));
  }
}
