package dev.millrace.compiler.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/** Builds parse trees from others, which it leaves as they are. */
public final class Trees {
  private Trees() {}

  /**
   * The node with each child mapped, or the same node if no child changed. A changed expression has
   * no place in the text, so {@link Types} does not take it for the one that was validated.
   */
  public static SqlNode mapChildren(SqlNode node, UnaryOperator<SqlNode> map) {
    return withChildren(node, mapped(node, map));
  }

  /** The node with these children, or the same node if they are its own. */
  public static SqlNode withChildren(SqlNode node, List<@Nullable SqlNode> children) {
    // Nodes are equal only to themselves, and lists of them to lists of the same nodes.
    if (children.equals(children(node))) {
      return node;
    }
    return build(
        node, children, node.isA(SqlKind.QUERY) ? node.getParserPosition() : SqlParserPos.ZERO);
  }

  /** A call's operands or a list's items. An absent clause is null. */
  public static List<@Nullable SqlNode> children(SqlNode node) {
    if (node instanceof SqlCall call) {
      return call.getOperandList();
    }
    return node instanceof SqlNodeList list ? list.getList() : List.of();
  }

  /** A deep copy at the same places, with a substitute for each node that has one. */
  static SqlNode copy(SqlNode node, Function<SqlNode, Optional<SqlNode>> substitute) {
    Optional<SqlNode> other = substitute.apply(node);
    if (other.isPresent()) {
      return copy(other.get(), any -> Optional.empty());
    }
    return rebuild(node, child -> copy(child, substitute));
  }

  /** A new node at the same place with each child mapped, which a validator is free to change. */
  static SqlNode rebuild(SqlNode node, UnaryOperator<SqlNode> map) {
    if (node instanceof SqlCall || node instanceof SqlNodeList) {
      return build(node, mapped(node, map), node.getParserPosition());
    }
    return node instanceof SqlIdentifier ? node.clone(node.getParserPosition()) : node;
  }

  private static List<@Nullable SqlNode> mapped(SqlNode node, UnaryOperator<SqlNode> map) {
    List<@Nullable SqlNode> children = new ArrayList<>();
    for (SqlNode child : children(node)) {
      children.add(child == null ? null : map.apply(child));
    }
    return children;
  }

  private static SqlNode build(SqlNode like, List<@Nullable SqlNode> children, SqlParserPos at) {
    if (!(like instanceof SqlCall call)) {
      return new SqlNodeList(children, at);
    }
    return call instanceof SqlBasicCall
        ? new SqlBasicCall(call.getOperator(), children, at, call.getFunctionQuantifier())
        : call.getOperator().createCall(call.getFunctionQuantifier(), at, children);
  }
}
