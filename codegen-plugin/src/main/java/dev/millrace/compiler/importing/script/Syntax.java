package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.sql.Nodes;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlWindow;
import org.jspecify.annotations.Nullable;

/** Takes Calcite's parse trees apart. */
final class Syntax {
  /** What may stand around an aggregate function, and belongs to it. */
  static final Set<SqlKind> AROUND_AGGREGATES =
      Set.of(SqlKind.FILTER, SqlKind.WITHIN_GROUP, SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS);

  private Syntax() {}

  /** The expressions directly inside one. The names of fields, arguments and windows are none. */
  static List<SqlNode> values(SqlNode node) {
    if (node instanceof SqlWindow window) {
      return List.of(window.getPartitionList(), window.getOrderList());
    }
    return switch (node.getKind()) {
      case DOT, ARGUMENT_ASSIGNMENT, AS -> List.of(((SqlCall) node).<SqlNode>operand(0));
      case OVER -> {
        SqlCall over = (SqlCall) node;
        List<SqlNode> values = arguments(over.operand(0));
        if (over.operand(1) instanceof SqlWindow window) {
          values.add(window);
        }
        yield values;
      }
      default -> Nodes.children(node);
    };
  }

  /** Whether the expression, or one inside it, passes the test. */
  static boolean holds(SqlNode node, Predicate<SqlNode> test) {
    return test.test(node) || values(node).stream().anyMatch(value -> holds(value, test));
  }

  static boolean holdsOver(SqlNode node) {
    return holds(node, part -> part.getKind() == SqlKind.OVER);
  }

  static boolean holdsQuery(SqlNode node) {
    return holds(node, part -> part.isA(SqlKind.QUERY));
  }

  /** The conditions that {@code AND} joins. */
  static List<SqlNode> conjuncts(@Nullable SqlNode condition) {
    List<SqlNode> parts = new ArrayList<>();
    if (condition != null && condition.getKind() == SqlKind.AND) {
      Nodes.children(condition).forEach(part -> parts.addAll(conjuncts(part)));
    } else if (condition != null) {
      parts.add(condition);
    }
    return parts;
  }

  static List<SqlNode> items(@Nullable SqlNodeList list) {
    return list == null ? List.of() : Nodes.children(list);
  }

  /** In upper case, or nothing for what is no call of a function. */
  static String functionName(SqlNode node) {
    return node instanceof SqlCall call && call.getOperator() instanceof SqlFunction function
        ? function.getName().toUpperCase(Locale.ROOT)
        : "";
  }

  /** The function under any {@code OVER} and {@code FILTER}. */
  static SqlNode unwrapped(SqlNode node) {
    return node.isA(EnumSet.of(SqlKind.OVER, SqlKind.FILTER))
        ? unwrapped(((SqlCall) node).operand(0))
        : node;
  }

  static String lastName(SqlIdentifier name) {
    return name.names.get(name.names.size() - 1);
  }

  /** The name after {@code AS}. */
  static Optional<String> alias(SqlNode node) {
    return node.getKind() == SqlKind.AS
        ? Optional.of(((SqlCall) node).<SqlIdentifier>operand(1).getSimple())
        : Optional.empty();
  }

  static boolean isStar(SqlNode node) {
    return node instanceof SqlIdentifier name && name.isStar();
  }

  /** The value of a literal whole number. */
  static OptionalInt wholeNumber(@Nullable SqlNode node) {
    return node instanceof SqlNumericLiteral number && number.toValue().matches("\\d{1,9}")
        ? OptionalInt.of(number.intValue(true))
        : OptionalInt.empty();
  }

  private static List<SqlNode> arguments(SqlNode function) {
    List<SqlNode> arguments = new ArrayList<>(Nodes.children(function));
    if (function.isA(AROUND_AGGREGATES)) {
      arguments.addAll(0, arguments(arguments.remove(0)));
    }
    return arguments;
  }
}
