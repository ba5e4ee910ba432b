package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.Types;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlTableRef;
import org.apache.calcite.sql.SqlWith;
import org.apache.calcite.sql.SqlWithItem;
import org.apache.flink.table.types.logical.RowType;

/** The query of one statement, with what Flink knew of its parts when the statement was read. */
final class Query {
  private static final Set<SqlKind> AROUND_A_TABLE =
      EnumSet.of(
          SqlKind.AS,
          SqlKind.SNAPSHOT,
          SqlKind.LATERAL,
          SqlKind.TABLESAMPLE,
          SqlKind.MATCH_RECOGNIZE,
          SqlKind.PIVOT,
          SqlKind.UNPIVOT);

  /**
   * A name in {@code FROM}.
   *
   * @param takesAlias whether it has none, and stands where one could follow it
   */
  record Reference(SqlIdentifier name, Definition definition, boolean takesAlias) {}

  private final SqlNode node;
  private final Types types;
  private final Script script;
  private final Function<SqlIdentifier, Definition> catalog;
  private final IdentityHashMap<SqlNode, Reference> references = new IdentityHashMap<>();
  private final List<View> ownViews = new ArrayList<>();

  Query(SqlNode node, Types types, Script script, Function<SqlIdentifier, Definition> catalog) {
    this.node = node;
    this.types = types;
    this.script = script;
    this.catalog = catalog;
    visit(node, Map.of());
  }

  SqlNode node() {
    return node;
  }

  Types types() {
    return types;
  }

  /** Its {@code WITH} queries. */
  List<View> ownViews() {
    return ownViews;
  }

  List<RowType.RowField> columns(SqlNode relation) {
    return types
        .columns(relation)
        .or(() -> relation instanceof SqlWith with ? types.columns(with.body) : Optional.empty())
        .or(() -> relation == node ? Optional.of(types.row().getFields()) : Optional.empty())
        .orElseThrow(Unliftable::new);
  }

  /** The same under other names, if there are any. */
  List<RowType.RowField> columns(SqlNode relation, List<String> names) {
    List<RowType.RowField> columns = columns(relation);
    return names.isEmpty()
        ? columns
        : IntStream.range(0, names.size())
            .mapToObj(index -> new RowType.RowField(names.get(index), columns.get(index).getType()))
            .toList();
  }

  /** What a table's name, with any hints or {@code TABLE} before it, stands for. */
  Optional<Definition> definition(SqlNode table) {
    return table.isA(EnumSet.of(SqlKind.TABLE_REF, SqlKind.EXPLICIT_TABLE))
        ? definition(((SqlCall) table).operand(0))
        : Optional.ofNullable(references.get(table)).map(Reference::definition);
  }

  /** The names of tables in a part of the query, in the order of the text. */
  List<Reference> referencesIn(SqlNode part) {
    return Nodes.all(part, SqlIdentifier.class).stream()
        .map(references::get)
        .filter(Objects::nonNull)
        .toList();
  }

  /** All that it reads, also through views. */
  Set<Definition> reads() {
    Set<Definition> found = new LinkedHashSet<>();
    addReads(found);
    return found;
  }

  private void addReads(Set<Definition> found) {
    for (Reference reference : referencesIn(node)) {
      if (found.add(reference.definition())
          && reference.definition() instanceof View view
          && view.with() == null) {
        view.query().addReads(found);
      }
    }
  }

  private void visit(SqlNode part, Map<String, View> visible) {
    if (part instanceof SqlWith with) {
      Map<String, View> inner = new HashMap<>(visible);
      for (SqlNode item : with.withList) {
        SqlWithItem named = (SqlWithItem) item;
        visit(named.query, inner);
        List<String> columns =
            Syntax.items(named.columnList).stream().map(SqlNode::toString).toList();
        Location place = script.between(script.at(named.name), script.at(named.query));
        View view = new View(named.name.getSimple(), this, named.query, columns, "", place, with);
        ownViews.add(view);
        inner.put(view.name(), view);
      }
      visit(with.body, inner);
    } else if (part.getKind() == SqlKind.EXPLICIT_TABLE) {
      from(((SqlCall) part).operand(0), visible, false);
    } else {
      for (SqlNode child : Nodes.children(part)) {
        if (part instanceof SqlSelect select && child == select.getFrom()) {
          from(child, visible, true);
        } else {
          visit(child, visible);
        }
      }
    }
  }

  private void from(SqlNode table, Map<String, View> visible, boolean takesAlias) {
    if (table instanceof SqlIdentifier name) {
      View own = name.isSimple() ? visible.get(name.getSimple()) : null;
      references.put(
          name, new Reference(name, own != null ? own : catalog.apply(name), takesAlias));
    } else if (table instanceof SqlTableRef hinted) {
      SqlIdentifier name = hinted.operand(0);
      from(name, visible, takesAlias);
      if (definition(name).orElseThrow() instanceof Table plain) {
        references.put(name, new Reference(name, plain.hinted(hinted.operand(1)), takesAlias));
      }
    } else if (table instanceof SqlJoin join) {
      from(join.getLeft(), visible, true);
      from(join.getRight(), visible, true);
      Optional.ofNullable(join.getCondition()).ifPresent(condition -> visit(condition, visible));
    } else if (table.isA(AROUND_A_TABLE)) {
      List<SqlNode> operands = Nodes.children(table);
      from(operands.get(0), visible, false);
      operands.stream().skip(1).forEach(operand -> visit(operand, visible));
    } else {
      visit(table, visible);
    }
  }
}
