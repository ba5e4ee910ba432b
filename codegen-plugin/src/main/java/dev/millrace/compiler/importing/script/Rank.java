package dev.millrace.compiler.importing.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.sql.Nodes;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.SqlWindow;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * A query that numbers its rows, with the condition that keeps the first of them.
 *
 * @param view its name, if it has one
 * @param columns as the query that has the condition names them
 * @param column the index of the number among them, or -1
 * @param isWhole whether the condition keeps all of the first rows, and so has nothing more to say
 */
record Rank(
    Query query,
    SqlSelect select,
    @Nullable View view,
    List<RowType.RowField> columns,
    int column,
    SqlWindow window,
    int count,
    SqlNode condition,
    boolean isWhole) {

  /** A comparison of something with a number, as a count of rows. */
  private record Bound(SqlNode number, int count, boolean isWhole) {
    static Optional<Bound> of(SqlNode condition) {
      if (!condition.isA(SqlKind.BINARY_COMPARISON)) {
        return Optional.empty();
      }
      List<SqlNode> sides = Nodes.children(condition);
      boolean isReversed = sides.get(0) instanceof SqlLiteral;
      SqlNode number = sides.get(isReversed ? 1 : 0);
      int limit = Syntax.wholeNumber(sides.get(isReversed ? 0 : 1)).orElse(0);
      Bound bound =
          switch (isReversed ? condition.getKind().reverse() : condition.getKind()) {
            case LESS_THAN_OR_EQUAL -> new Bound(number, limit, true);
            case LESS_THAN -> new Bound(number, limit - 1, true);
            case EQUALS -> new Bound(number, limit, limit == 1);
            default -> new Bound(number, 0, false);
          };
      return Optional.of(bound).filter(found -> found.count() > 0);
    }
  }

  /** Looks among conditions for one that limits a number of this input. */
  static Optional<Rank> of(
      Query outer, SqlNode input, @Nullable String alias, List<SqlNode> conditions) {
    View view = outer.definition(input).orElse(null) instanceof View named ? named : null;
    Query query = view == null ? outer : view.query();
    if (!((view == null ? input : view.node()) instanceof SqlSelect select)
        || select.isDistinct()
        || select.getQualify() != null) {
      return Optional.empty();
    }
    List<RowType.RowField> columns = view == null ? query.columns(select) : view.fields();
    for (SqlNode condition : conditions) {
      Optional<Bound> bound = Bound.of(condition);
      if (bound.isPresent()
          && bound.get().number() instanceof SqlIdentifier name
          && (name.isSimple() || (name.names.size() == 2 && name.names.get(0).equals(alias)))) {
        int column = indexOf(Syntax.lastName(name), columns);
        Optional<SqlWindow> window =
            column < 0
                ? Optional.empty()
                : itemNamed(query.columns(select).get(column).getName(), select)
                    .flatMap(Rank::numbering);
        if (window.isPresent()) {
          return Optional.of(
              new Rank(
                  query,
                  select,
                  view,
                  columns,
                  column,
                  window.get(),
                  bound.get().count(),
                  condition,
                  bound.get().isWhole()));
        }
      }
    }
    return Optional.empty();
  }

  /** For a query that has the condition itself, in {@code QUALIFY}. */
  static Rank qualifying(Query query, SqlSelect select) {
    SqlNode condition = requireNonNull(select.getQualify());
    Bound bound = Bound.of(condition).filter(Bound::isWhole).orElseThrow(Unliftable::new);
    Unliftable.unless(!select.isDistinct());
    List<RowType.RowField> columns = query.columns(select);
    String name = bound.number() instanceof SqlIdentifier alias ? alias.toString() : "";
    SqlWindow window =
        numbering(itemNamed(name, select).orElse(bound.number())).orElseThrow(Unliftable::new);
    return new Rank(
        query,
        select,
        null,
        columns,
        indexOf(name, columns),
        window,
        bound.count(),
        condition,
        true);
  }

  /** Whether a query uses the number for more than this condition. */
  boolean isUsedBy(SqlNode reader) {
    String name = columns.get(column).getName();
    return uses(reader, name)
        || (reader instanceof SqlSelect outer
            && Syntax.items(outer.getSelectList()).stream().anyMatch(Syntax::isStar));
  }

  private boolean uses(SqlNode node, String name) {
    if (node == select || (node == condition && isWhole)) {
      return false;
    }
    return node instanceof SqlIdentifier identifier
        ? identifier.names.contains(name)
        : Nodes.children(node).stream().anyMatch(part -> uses(part, name));
  }

  private static int indexOf(String name, List<RowType.RowField> columns) {
    return columns.stream().map(RowType.RowField::getName).toList().indexOf(name);
  }

  private static Optional<SqlNode> itemNamed(String name, SqlSelect select) {
    return Syntax.items(select.getSelectList()).stream()
        .filter(item -> Syntax.alias(item).equals(Optional.of(name)))
        .map(SqlUtil::stripAs)
        .findFirst();
  }

  private static Optional<SqlWindow> numbering(SqlNode node) {
    return node.getKind() == SqlKind.OVER
            && Syntax.functionName(((SqlCall) node).operand(0)).equals("ROW_NUMBER")
            && ((SqlCall) node).operand(1) instanceof SqlWindow window
            && window.getRefName() == null
            && !window.getOrderList().isEmpty()
        ? Optional.of(window)
        : Optional.empty();
  }
}
