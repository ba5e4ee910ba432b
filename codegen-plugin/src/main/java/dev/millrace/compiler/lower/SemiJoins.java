package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.PlannedTable;
import dev.millrace.compiler.sql.SqlNames;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;

/**
 * The SQL of a semi or anti join. Flink 2.2.1 plans its own operator for these only from a
 * subquery, but computes a subquery's tables anew, and gives up on some conditions in one. There
 * they are said with plain joins.
 */
final class SemiJoins {
  private static final String FOUND = "`$found`";

  private final Flow flow;
  private final Expr on;
  private final Scope right;
  private final boolean perWindow;
  private final Set<String> rightColumns = new LinkedHashSet<>();

  SemiJoins(Flow flow, Expr on, Scope right, boolean perWindow) {
    this.flow = flow;
    this.on = on;
    this.right = right;
    this.perWindow = perWindow;
    right.fields().stream()
        .map(Field::physical)
        .filter(on.reads()::containsKey)
        .forEach(rightColumns::add);
  }

  String sql(JoinSpec.Type type, LoweredRelation relation) {
    List<SqlNode> parts = conjuncts(on.node());
    if (parts.stream().allMatch(part -> isKey(part) || !readsRight(part) || !readsLeft(part))
        && !mustRunOnce(relation)) {
      flow.set(LoweredRelation.Flag.SUBQUERY);
      return "SELECT * FROM %s\nWHERE %s (SELECT 1 FROM %s WHERE %s)"
          .formatted(
              Flow.INPUT,
              type == JoinSpec.Type.ANTI ? "NOT EXISTS" : "EXISTS",
              JoinStep.RIGHT,
              on.sql());
    }
    List<String> keys =
        Stream.concat(rightColumns.stream().map(SqlNames::quote), Stream.of(FOUND)).toList();
    String marked = "(SELECT *, TRUE AS " + FOUND + " FROM " + JoinStep.RIGHT + ")";
    if (type == JoinSpec.Type.ANTI) {
      return "SELECT %s.* FROM %1$s\nLEFT JOIN (SELECT DISTINCT %s FROM %s)\nON %s\nWHERE %s IS NULL"
          .formatted(Flow.INPUT, String.join(", ", keys), marked, on.sql(), FOUND);
    }
    if (!flow.isStreaming() && matchesOneGroupAtMost(relation, parts)) {
      return "SELECT %s.* FROM %1$s\nJOIN %s\nON %s"
          .formatted(Flow.INPUT, JoinStep.RIGHT, on.sql());
    }
    if (parts.stream().allMatch(part -> isKey(part) || !readsRight(part))) {
      return "SELECT %s.* FROM %1$s\nJOIN (%s)\nON %s"
          .formatted(Flow.INPUT, unique(keys, marked, right), on.sql());
    }
    return byValuesThatMatch();
  }

  /** Whether the relation is a grouping, and each of its keys equals something of the left. */
  private boolean matchesOneGroupAtMost(LoweredRelation relation, List<SqlNode> parts) {
    Set<String> fixed =
        parts.stream().filter(this::isKey).flatMap(this::columnsOf).collect(Collectors.toSet());
    for (RelationSpec spec : flow.context().spec().definitions().relations()) {
      if (spec.name().value().equals(relation.id())
          && spec instanceof ViewSpec view
          && view.body() instanceof ViewSpec.Steps steps
          && steps.grouping() != null
          && steps.window() == null
          && steps.select().isEmpty()
          && steps.except().isEmpty()) {
        return right.fields().stream()
            .limit(steps.grouping().keys().size())
            .allMatch(key -> fixed.contains(key.physical()));
      }
    }
    return false;
  }

  /**
   * A row may match many, so it is joined to its own values, each of which is there once if it
   * matches.
   */
  private String byValuesThatMatch() {
    List<String> columns =
        on.reads().keySet().stream().filter(column -> !rightColumns.contains(column)).toList();
    List<String> copies =
        Stream.concat(
                columns.stream().map(column -> SqlNames.quote("$" + column)), Stream.of(FOUND))
            .toList();
    String items =
        columns.stream()
            .map(column -> SqlNames.quote(column) + " AS " + SqlNames.quote("$" + column) + ", ")
            .collect(joining());
    String matches =
        "(SELECT %sTRUE AS %s FROM %s JOIN %s ON %s)"
            .formatted(items, FOUND, Flow.INPUT, JoinStep.RIGHT, on.sql());
    String same =
        columns.stream()
            .map(
                column ->
                    SqlNames.quote(column)
                        + " IS NOT DISTINCT FROM "
                        + SqlNames.quote("$" + column)
                        + " AND ")
            .collect(joining());
    flow.readsInputsAgain();
    return "SELECT %s.* FROM %1$s\nJOIN (%s)\nON %s%s"
        .formatted(Flow.INPUT, unique(copies, matches, right, flow.scope()), same, FOUND);
  }

  /**
   * Flink takes a stream's DISTINCT for updating, and a semi join of rows that only append is not.
   */
  private String unique(List<String> columns, String rows, Scope... inputs) {
    String list = String.join(", ", columns);
    boolean onlyAppends =
        flow.isStreaming()
            && !perWindow
            && Stream.of(inputs)
                .noneMatch(
                    input ->
                        flow.context()
                            .plan(input.table())
                            .map(PlannedTable::isUpdating)
                            .orElse(true));
    return onlyAppends
        ? "\n  SELECT %s FROM (\n    SELECT *, ROW_NUMBER() OVER (PARTITION BY %1$s ORDER BY PROCTIME()) AS `$place`\n    FROM %s)\n  WHERE `$place` = 1"
            .formatted(list, rows)
        : "SELECT DISTINCT " + list + " FROM " + rows;
  }

  /** A plain source is not such a relation, since Flink merges two scans of it. */
  private boolean mustRunOnce(LoweredRelation relation) {
    Context context = flow.context();
    return relation.is(LoweredRelation.Flag.TRACKED)
        || relation.id().equals(RelationSpec.REJECTS)
        // How a stream's state is stored must not depend on who else reads the relation.
        || (flow.isStreaming() && relation.is(LoweredRelation.Flag.CHANGE_DATA))
        || (!relation.uses().isEmpty()
            && (flow.isStreaming() || context.readersOf(relation.id()) > 1))
        || relation.inputs().stream()
            .anyMatch(
                input -> mustRunOnce(requireNonNull(context.relations().get(input.relation()))));
  }

  /** A column of the right side that equals something of the left. */
  private boolean isKey(SqlNode condition) {
    List<SqlNode> sides = Nodes.children(condition);
    return condition.getKind() == SqlKind.EQUALS
        && IntStream.of(0, 1)
            .anyMatch(
                side ->
                    sides.get(side) instanceof SqlIdentifier name
                        && name.isSimple()
                        && readsRight(name)
                        && !readsRight(sides.get(1 - side)));
  }

  private boolean readsRight(SqlNode node) {
    return columnsOf(node).anyMatch(rightColumns::contains);
  }

  private boolean readsLeft(SqlNode node) {
    return columnsOf(node).anyMatch(column -> !rightColumns.contains(column));
  }

  private Stream<String> columnsOf(SqlNode node) {
    return Nodes.all(node, SqlIdentifier.class).stream()
        .map(name -> name.names.get(0))
        .filter(on.reads()::containsKey);
  }

  private static List<SqlNode> conjuncts(SqlNode condition) {
    return condition.getKind() == SqlKind.AND
        ? Nodes.children(condition).stream().flatMap(part -> conjuncts(part).stream()).toList()
        : List.of(condition);
  }
}
