package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.sql.Nodes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSetOperator;
import org.apache.calcite.sql.SqlWith;

/** Turns queries into views: with keys where they can say the same, and otherwise with SQL. */
final class Lifter {
  private final Session session;
  private final Draft draft;
  private final Set<SqlNode> keptAsSql;
  private final Map<View, Relation> lifted = new HashMap<>();
  private final Set<View> ranked = new HashSet<>();
  private boolean mustStartOver;

  /**
   * Prepares for one draft.
   *
   * @param keptAsSql the queries that stay SQL, to which this adds one if it gives up
   */
  Lifter(Session session, Draft draft, Set<SqlNode> keptAsSql) {
    this.session = session;
    this.draft = draft;
    this.keptAsSql = keptAsSql;
  }

  Session session() {
    return session;
  }

  Draft draft() {
    return draft;
  }

  /** After {@link Unliftable}: whether a new draft would get further. */
  boolean mustStartOver() {
    return mustStartOver;
  }

  /** Whether a view is in the draft, by itself or as the rows that a {@code top} keeps of it. */
  boolean has(View view) {
    return lifted.containsKey(view) || ranked.contains(view);
  }

  void noteRanked(View view) {
    ranked.add(view);
  }

  void differs(SqlNode node, String message) {
    draft.differences().add(ProblemKind.IMPORT_DIFFERS.at(session.script().at(node), message));
  }

  void differsOnStreams(SqlNode node, String message) {
    if (!session.settings().isBatch()) {
      differs(node, message);
    }
  }

  Relation relation(Definition definition) {
    if (definition instanceof Table table) {
      return draft.source(table);
    }
    View view = (View) definition;
    Relation relation = lifted.get(view);
    if (relation == null) {
      Relation made = lift(view.query(), view.node(), Target.of(view));
      relation = Relation.of(made.name(), view.fields(), made.names());
      lifted.put(view, relation);
    }
    return relation;
  }

  /** A table's name or a subquery. */
  Relation input(Query query, SqlNode node, Target target) {
    return query.definition(node).map(this::relation).orElseGet(() -> lift(query, node, target));
  }

  Relation lift(Query query, SqlNode node, Target outer) {
    Target target = outer.within(node);
    if (keptAsSql.contains(node)) {
      return new SqlView(this, query, node).add(target);
    }
    try {
      return withKeys(query, node, target);
    } catch (Unliftable unliftable) {
      mustStartOver = mustStartOver || keptAsSql.add(node);
      throw unliftable;
    }
  }

  private Relation withKeys(Query query, SqlNode node, Target target) {
    if (node instanceof SqlWith with) {
      return lift(query, with.body, target);
    } else if (node instanceof SqlSelect select) {
      return new SelectLifter(this, query, select, target).add(null);
    } else if (node instanceof SqlOrderBy ordered) {
      SqlNode body = ordered.query instanceof SqlWith with ? with.body : ordered.query;
      if (body instanceof SqlSelect select) {
        return new SelectLifter(this, query, select, target).add(ordered);
      }
    } else if (node.getKind() == SqlKind.UNION) {
      return union(query, (SqlCall) node, target);
    } else if (node.getKind() == SqlKind.EXPLICIT_TABLE) {
      Relation table = relation(query.definition(node).orElseThrow());
      List<String> names = target.columns().isEmpty() ? table.names() : target.columns();
      Body body = Steps.selecting(table.name(), table.names(), Item.renaming(table.names(), names));
      return Relation.of(draft.add(target, body), query.columns(node), names);
    }
    throw new Unliftable();
  }

  /** A spec's union goes by names, so each branch gets those of the first. */
  private Relation union(Query query, SqlCall union, Target target) {
    boolean isAll = ((SqlSetOperator) union.getOperator()).isAll();
    List<String> names = target.columns();
    List<String> inputs = new ArrayList<>();
    for (SqlNode branch : branches(union, isAll)) {
      String name = target.step("part_" + (inputs.size() + 1)).name();
      Relation part = lift(query, branch, target.part(name, names, session.script().at(branch)));
      names = part.names();
      inputs.add(part.name());
    }
    Body body = new Body.Union(inputs);
    if (!isAll) {
      Steps distinct =
          Steps.selecting(
              draft.add(target.step("all"), body), names, names.stream().map(Item::of).toList());
      distinct.put(Steps.Key.DISTINCT, "true");
      body = distinct;
    }
    return Relation.of(draft.add(target, body), query.columns(union), names);
  }

  private static List<SqlNode> branches(SqlNode node, boolean isAll) {
    return node.getKind() == SqlKind.UNION
            && (!isAll || ((SqlSetOperator) ((SqlCall) node).getOperator()).isAll())
        ? Nodes.children(node).stream().flatMap(side -> branches(side, isAll).stream()).toList()
        : List.of(node);
  }
}
