package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUnnestOperator;
import org.apache.calcite.sql.SqlUtil;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/** The {@code unnest} key of one view, from joins with {@code UNNEST} or a table function. */
final class Unnests {
  private final Lifter lifter;
  private final Query query;
  private final Scope scope;
  private final List<Node> entries = new ArrayList<>();

  Unnests(Lifter lifter, Query query, Scope scope) {
    this.lifter = lifter;
    this.query = query;
    this.scope = scope;
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  /** Tells if the join is of this kind. */
  boolean add(SqlJoin join) {
    SqlNode item = withoutLateral(join.getRight());
    SqlNode rows = withoutLateral(SqlUtil.stripAs(item));
    boolean isFunction =
        rows.getKind() == SqlKind.COLLECTION_TABLE && Window.ofTable(rows).isEmpty();
    if (!isFunction && rows.getKind() != SqlKind.UNNEST) {
      return false;
    }
    SqlCall call = (SqlCall) rows;
    Unliftable.unless(
        call.operandCount() == 1
            && !(call.getOperator() instanceof SqlUnnestOperator unnest && unnest.withOrdinality)
            && !Syntax.holdsQuery(call.operand(0))
            && !join.isNatural()
            && join.getJoinType() != JoinType.RIGHT
            && join.getJoinType() != JoinType.FULL
            && (join.getCondition() == null || join.getCondition().toString().equals("TRUE")));
    SqlNode collection = call.operand(0);
    Node.Mapping entry = Node.flowMapping().put("of", scope.write(collection));
    List<RowType.RowField> columns = query.columns(item);
    Names taken = new Names();
    scope.fields().forEach(field -> taken.claim(field.column().name()));
    List<String> names =
        columns.stream()
            .map(
                column ->
                    taken.claim(Names.isUnusable(column.getName()) ? "element" : column.getName()))
            .toList();
    scope.add(Relation.of("", columns, names).fields(), Syntax.alias(item).orElse(null), null);
    entry.put("as", Steps.oneOrMore(names));
    entries.add(join.getJoinType() == JoinType.LEFT ? entry.put("keep-empty", "true") : entry);
    if (query.types().of(collection).filter(Unnests::canHoldNullRows).isPresent()) {
      lifter.differs(
          rows, "an element that is NULL gives a row of NULLs, where Flink passes over it");
    }
    return true;
  }

  void addTo(Steps steps) {
    steps.putOneOrMore(Steps.Key.UNNEST, entries);
  }

  private static boolean canHoldNullRows(LogicalType type) {
    return type instanceof ArrayType array
        && array.getElementType().is(LogicalTypeRoot.ROW)
        && array.getElementType().isNullable();
  }

  private static SqlNode withoutLateral(SqlNode node) {
    return node.getKind() == SqlKind.LATERAL ? ((SqlCall) node).operand(0) : node;
  }
}
