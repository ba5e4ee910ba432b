package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.SqlNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWith;
import org.apache.flink.table.types.logical.RowType;

/** A query that stays SQL. Only the names of its tables and of its columns change. */
final class SqlView {
  private final Lifter lifter;
  private final Query query;
  private final SqlNode node;
  private final Spelling spelling;
  private final List<Spelling.Edit> edits = new ArrayList<>();

  SqlView(Lifter lifter, Query query, SqlNode node) {
    this.lifter = lifter;
    this.query = query;
    this.node = node;
    this.spelling = lifter.session().spelling();
  }

  Relation add(Target target) {
    List<RowType.RowField> columns = query.columns(node);
    List<String> given = columns.stream().map(RowType.RowField::getName).toList();
    List<SqlNode> items = items(node);
    List<String> own = ownNames(given, items);
    List<String> wanted = target.columns().isEmpty() ? own : target.columns();
    // ORDER BY may use the aliases that the query has.
    List<String> names = node instanceof SqlOrderBy || items.isEmpty() ? own : wanted;
    boolean renamesSome = renameTables();
    String text;
    if (items.isEmpty() && (!own.equals(given) || renamesSome)) {
      names = wanted;
      text = wrapped(spelling.query(node, edits), names);
    } else {
      for (int index = 0; index < items.size(); index++) {
        rename(items.get(index), given.get(index), names.get(index));
      }
      text = spelling.query(node, edits);
    }
    Body body = new Body.Text(text, spelling.place(node));
    return Relation.of(
        lifter.draft().add(target, body, names, Item.renaming(names, wanted)), columns, wanted);
  }

  /** Tells if one of the tables has columns that the spec names otherwise. */
  private boolean renameTables() {
    List<SqlWith> own = Nodes.all(node, SqlWith.class);
    boolean renamesColumns = false;
    for (Query.Reference reference : query.referencesIn(node)) {
      if (reference.definition() instanceof View view && own.contains(view.with())) {
        continue;
      }
      Relation relation = lifter.relation(reference.definition());
      String typed = Syntax.lastName(reference.name());
      if (!relation.name().equals(typed) || !reference.name().isSimple()) {
        boolean needsAlias = reference.takesAlias() && !relation.name().equals(typed);
        edits.add(
            spelling.replacing(
                reference.name(),
                SqlNames.quote(relation.name())
                    + (needsAlias ? " AS " + SqlNames.quote(typed) : "")));
      }
      renamesColumns |=
          relation.fields().stream().anyMatch(field -> !field.name().equals(field.sqlName()));
    }
    return renamesColumns;
  }

  private void rename(SqlNode item, String given, String name) {
    if (name.equals(given)) {
      return;
    }
    String quoted = SqlNames.quote(name);
    edits.add(
        item.getKind() == SqlKind.AS
            ? spelling.replacing(((SqlCall) item).operand(1), quoted)
            : spelling.appending(item, " AS " + quoted));
  }

  private static String wrapped(String query, List<String> names) {
    String margin = query.contains("\n") ? "\n" : "";
    return "SELECT * FROM (%s) AS t (%s)"
        .formatted(margin + query + margin, SqlNames.list(names.stream()));
  }

  private static List<String> ownNames(List<String> given, List<SqlNode> items) {
    Names names = new Names();
    Set<String> reserved = Set.copyOf(given);
    return IntStream.range(0, given.size())
        .mapToObj(
            index ->
                !Names.isUnusable(given.get(index))
                    ? names.claim(given.get(index))
                    : names.claim(
                        items.isEmpty()
                            ? "column_" + (index + 1)
                            : Names.describing(items.get(index)),
                        reserved))
        .toList();
  }

  /** The items that name a query's columns, or none if it has no item for each. */
  private static List<SqlNode> items(SqlNode query) {
    if (query instanceof SqlSelect select) {
      List<SqlNode> items = Syntax.items(select.getSelectList());
      return items.stream().anyMatch(Syntax::isStar) ? List.of() : items;
    } else if (query instanceof SqlWith with) {
      return items(with.body);
    } else if (query instanceof SqlOrderBy ordered) {
      return items(ordered.query);
    }
    return query.isA(SqlKind.SET_QUERY) && !(((SqlCall) query).operand(0) instanceof SqlOrderBy)
        ? items(((SqlCall) query).operand(0))
        : List.of();
  }
}
