package dev.millrace.compiler.lineage;

import dev.millrace.runtime.checked.Accounting;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexCorrelVariable;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexFieldCollation;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexOver;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.flink.table.planner.utils.ShortcutUtils;

/** Finds the columns that expressions over one row are made of. */
record Operands(Row row, TreeTrace trace) {
  List<Link> of(RexNode expression) {
    if (expression instanceof RexInputRef column) {
      return row.columns().get(column.getIndex());
    }
    if (expression instanceof RexFieldAccess access) {
      return access.getReferenceExpr() instanceof RexCorrelVariable outer
          ? trace.outerRow(outer).columns().get(access.getField().getIndex())
          : Link.then(of(access.getReferenceExpr()), Role.TRANSFORMATION);
    }
    if (!(expression instanceof RexCall call) || onlyStops(call)) {
      return List.of();
    }
    if (call instanceof RexOver over) {
      Stream<RexNode> keys =
          Stream.concat(
              over.getWindow().partitionKeys.stream(),
              over.getWindow().orderKeys.stream().map(RexFieldCollation::getKey));
      return both(of(over.getOperands(), Role.AGGREGATION), of(keys.toList(), Role.WINDOW));
    }
    if (call instanceof RexSubQuery query) {
      return both(of(query.getOperands(), Role.TRANSFORMATION), resultOf(query));
    }
    return of(call.getOperands(), keepsValue(call) ? Role.IDENTITY : Role.TRANSFORMATION);
  }

  List<Link> of(List<? extends RexNode> expressions, Role role) {
    return Link.then(expressions.stream().flatMap(part -> of(part).stream()).toList(), role);
  }

  /** What decides the rows of a subquery decides its value, and not the rows around it. */
  private List<Link> resultOf(RexSubQuery query) {
    TreeTrace inner = trace.inside(row);
    Row result = inner.of(query.rel);
    return both(
        query.isA(SqlKind.EXISTS) ? List.of() : Link.then(result.all(), Role.TRANSFORMATION),
        Link.then(inner.rows(), Role.CONDITIONAL));
  }

  /** A check names every column in its message, and lets every row pass or none. */
  private static boolean onlyStops(RexCall call) {
    return ShortcutUtils.unwrapFunctionDefinition(call) instanceof Accounting.Stop;
  }

  /** Flink casts to change only whether a value can be NULL, or is a time attribute. */
  private static boolean keepsValue(RexCall call) {
    if (!call.isA(SqlKind.CAST)) {
      return call.isA(SqlKind.AS);
    }
    RelDataType from = call.getOperands().get(0).getType();
    RelDataType to = call.getType();
    return from.getSqlTypeName() == to.getSqlTypeName()
        && from.getPrecision() == to.getPrecision()
        && from.getScale() == to.getScale();
  }

  private static List<Link> both(List<Link> some, List<Link> others) {
    return Link.merged(Stream.concat(some.stream(), others.stream()));
  }
}
