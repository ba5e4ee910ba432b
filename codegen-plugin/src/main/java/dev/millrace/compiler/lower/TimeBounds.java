package dev.millrace.compiler.lower;

import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.sql.Nodes;
import java.util.List;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlBetweenOperator;

/** Tells whether conditions bound one event time by another from below and from above. */
final class TimeBounds {
  private final String left;
  private final String right;
  private boolean hasLower;
  private boolean hasUpper;

  private TimeBounds(Field left, Field right) {
    this.left = left.physical();
    this.right = right.physical();
  }

  /** As for Flink, a bound is of the two times and constants alone. */
  static boolean enclose(List<Expr> conditions, Field left, Field right) {
    TimeBounds bounds = new TimeBounds(left, right);
    conditions.forEach(condition -> bounds.add(condition.node()));
    return bounds.hasLower && bounds.hasUpper;
  }

  private void add(SqlNode condition) {
    List<SqlNode> operands = Nodes.children(condition);
    switch (condition.getKind()) {
      case AND -> operands.forEach(this::add);
      case LESS_THAN, LESS_THAN_OR_EQUAL -> addAtMost(operands.get(0), operands.get(1));
      case GREATER_THAN, GREATER_THAN_OR_EQUAL -> addAtMost(operands.get(1), operands.get(0));
      case EQUALS, BETWEEN -> {
        if (!(((SqlCall) condition).getOperator() instanceof SqlBetweenOperator between
            && between.isNegated())) {
          addAtMost(operands.get(1), operands.get(0));
          addAtMost(operands.get(0), operands.get(operands.size() - 1));
        }
      }
      default -> {}
    }
  }

  private void addAtMost(SqlNode smaller, SqlNode larger) {
    hasLower |= isOnly(smaller, left) && isOnly(larger, right);
    hasUpper |= isOnly(smaller, right) && isOnly(larger, left);
  }

  /** Whether a value is the time, moved by constants. A function of it is no time attribute. */
  private static boolean isOnly(SqlNode value, String time) {
    if (value instanceof SqlIdentifier name) {
      return name.isSimple() && name.getSimple().equals(time);
    }
    List<SqlNode> moving =
        Nodes.children(value).stream()
            .filter(part -> !Nodes.all(part, SqlIdentifier.class).isEmpty())
            .toList();
    boolean isShift =
        value.isA(Set.of(SqlKind.PLUS, SqlKind.MINUS))
            || (value instanceof SqlCall call
                && call.getOperator().getName().equalsIgnoreCase("TIMESTAMPADD"));
    return isShift && moving.size() == 1 && isOnly(moving.get(0), time);
  }
}
