package dev.millrace.compiler.importing.script;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.sql.Nodes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSnapshot;
import org.apache.calcite.sql.SqlUtil;
import org.apache.flink.table.types.logical.RowType;

/** Lifts {@code FROM} and {@code WHERE}, which become a view's keys up to {@code where}. */
final class FromLifter {
  /** An alias of up to this many letters says too little to name a view. */
  private static final int SHORT_ALIAS = 2;

  private final Lifter lifter;
  private final Query query;
  private final SqlSelect select;
  private final SqlNode reader;
  private final Target target;
  private final Steps steps;
  private final Scope scope;
  private final Joins joins;
  private final Unnests unnests;
  private final List<SqlNode> conditions;
  private final Names qualifiers = new Names();

  /**
   * Prepares for one query.
   *
   * @param reader the query with its {@code ORDER BY}
   */
  FromLifter(
      Lifter lifter,
      Query query,
      SqlSelect select,
      SqlNode reader,
      Target target,
      Steps steps,
      Scope scope) {
    this.lifter = lifter;
    this.query = query;
    this.select = select;
    this.reader = reader;
    this.target = target;
    this.steps = steps;
    this.scope = scope;
    this.joins = new Joins(lifter, scope);
    this.unnests = new Unnests(lifter, query, scope);
    this.conditions = Syntax.conjuncts(select.getWhere());
  }

  /** Returns the window, if the view's input is one that its own key can say. */
  Optional<Window> lift(boolean isGrouped) {
    SqlNode from = Optional.ofNullable(select.getFrom()).orElseThrow(Unliftable::new);
    int count = conditions.size();
    Optional<Window> window =
        Window.ofTable(SqlUtil.stripAs(from)).filter(found -> fits(found, isGrouped));
    window.ifPresentOrElse(found -> windowed(found, from, steps, scope), () -> add(from, true));
    joins.takeConditions(conditions);
    List<SqlNode> withQueries = conditions.stream().filter(Syntax::holdsQuery).toList();
    Unliftable.unless(withQueries.isEmpty() || unnests.isEmpty());
    withQueries.forEach(new Subqueries(lifter, query, target, scope, qualifiers, joins)::add);
    conditions.removeAll(withQueries);
    joins.addTo(steps);
    unnests.addTo(steps);
    if (!conditions.isEmpty()) {
      steps.put(
          Steps.Key.WHERE,
          conditions.size() == count
              ? scope.write(requireNonNull(select.getWhere()))
              : Joins.all(conditions, scope));
    }
    return window;
  }

  /** A view filters before its window, groups by both bounds, and has a session for each group. */
  private boolean fits(Window found, boolean isGrouped) {
    Set<String> keys = new HashSet<>();
    for (SqlNode key : Syntax.items(select.getGroup())) {
      keys.add(key instanceof SqlIdentifier name ? Syntax.lastName(name) : "");
    }
    boolean hasBounds = keys.containsAll(List.of(Window.START, Window.END));
    if (found.isSession()) {
      keys.removeAll(Window.COLUMNS);
      Set<String> own =
          found.partition().stream().map(SqlNode::toString).collect(Collectors.toSet());
      return hasBounds && conditions.isEmpty() && keys.equals(own);
    }
    return (hasBounds || !isGrouped)
        && conditions.stream()
            .noneMatch(part -> Syntax.holdsQuery(part) || names(part, Window.COLUMNS));
  }

  private void windowed(Window found, SqlNode item, Steps view, Scope columns) {
    SqlNode table = SqlUtil.stripAs(item);
    Unliftable.unless(Nodes.children(item).size() <= 2);
    Relation input = lifter.input(query, requireNonNull(found.input()), target.step("input"));
    String alias = Syntax.alias(item).orElse(null);
    Unliftable.unless(Collections.disjoint(input.names(), Window.COLUMNS));
    view.put(Steps.Key.FROM, input.name());
    columns.add(input.fields(), alias, input.name());
    columns.dropQualifiers();
    found.addTo(view, columns, lifter);
    List<RowType.RowField> all = query.columns(table);
    columns.add(
        Relation.of("", all.subList(all.size() - Window.COLUMNS.size(), all.size()), Window.COLUMNS)
            .fields(),
        alias,
        null);
  }

  /**
   * Adds a table, or a join of several.
   *
   * @param isKept whether no outer join puts NULL in the place of its rows
   */
  private void add(SqlNode from, boolean isKept) {
    if (!(from instanceof SqlJoin join)) {
      boolean isAlone = from == select.getFrom();
      Joins.Side side = side(from, isKept ? conditions : new ArrayList<>(), isAlone);
      steps.put(Steps.Key.FROM, side.relation().name());
      side.alias().ifPresent(alias -> steps.put(Steps.Key.AS, alias));
      return;
    }
    JoinType type = join.getJoinType();
    add(join.getLeft(), isKept && type != JoinType.RIGHT && type != JoinType.FULL);
    if (unnests.add(join)) {
      return;
    }
    Unliftable.unless(unnests.isEmpty());
    List<SqlNode> on =
        join.getConditionType() == JoinConditionType.ON
            ? Syntax.conjuncts(join.getCondition())
            : new ArrayList<>();
    boolean isInner = type != JoinType.LEFT && type != JoinType.RIGHT && type != JoinType.FULL;
    List<SqlNode> limits = new ArrayList<>(isInner || type == JoinType.LEFT ? on : List.of());
    limits.addAll(isInner && isKept ? conditions : List.of());
    List<SqlNode> before = List.copyOf(limits);
    Joins.Side side = side(join.getRight(), limits, false);
    before.stream()
        .filter(limit -> !limits.contains(limit))
        .forEach(
            limit -> {
              on.remove(limit);
              conditions.remove(limit);
            });
    joins.add(join, side, on, isKept);
  }

  /**
   * Adds a table to the scope.
   *
   * @param limits conditions, of which one is removed if it becomes the table's {@code top}
   */
  private Joins.Side side(SqlNode item, List<SqlNode> limits, boolean isAlone) {
    SqlNode table = SqlUtil.stripAs(item);
    SqlNode period = null;
    if (table instanceof SqlSnapshot snapshot) {
      Unliftable.unless(!scope.fields().isEmpty());
      period = snapshot.getPeriod();
      table = snapshot.getTableRef();
    }
    Optional<Definition> named = query.definition(table);
    Optional<String> alias = Syntax.alias(item);
    String sqlQualifier = alias.or(() -> named.map(Definition::name)).orElse(null);
    List<String> renamed =
        item.getKind() == SqlKind.AS
            ? Nodes.children(item).stream().skip(2).map(SqlNode::toString).toList()
            : List.of();
    Target part = part(table, alias, renamed);
    Optional<Rank> rank =
        renamed.isEmpty() && period == null
            ? Rank.of(query, table, sqlQualifier, limits)
            : Optional.empty();
    rank.filter(Rank::isWhole).ifPresent(found -> limits.remove(found.condition()));
    Relation relation =
        rank.isPresent()
            ? RankLifter.input(lifter, rank.get(), reader, part)
            : relation(table, part);
    if (!renamed.isEmpty()) {
      relation = Relation.of(relation.name(), query.columns(item), relation.names());
    }
    boolean dropsAlias = isAlone && (named.isEmpty() || rank.isPresent());
    if (dropsAlias) {
      scope.dropQualifiers();
    }
    String qualifier =
        qualifiers.claim(dropsAlias ? relation.name() : alias.orElse(relation.name()));
    return new Joins.Side(
        relation, qualifier, scope.add(relation.fields(), sqlQualifier, qualifier), period);
  }

  private Target part(SqlNode table, Optional<String> alias, List<String> columns) {
    String name =
        alias
            .filter(typed -> typed.length() > SHORT_ALIAS)
            .orElseGet(() -> target.step(alias.orElse("input")).name());
    return target.part(name, columns, lifter.session().script().at(table));
  }

  private Relation relation(SqlNode table, Target part) {
    Optional<Window> found = Window.ofTable(table);
    if (found.isEmpty()) {
      Unliftable.unless(table.isA(SqlKind.QUERY) || query.definition(table).isPresent());
      return lifter.input(query, table, part);
    }
    Unliftable.unless(!found.get().isSession() && part.columns().isEmpty());
    Steps view = new Steps();
    Scope columns = new Scope(lifter.session().spelling());
    windowed(found.get(), table, view, columns);
    boolean needsTime =
        names(reader, List.of(Window.TIME))
            || Syntax.items(select.getSelectList()).stream().anyMatch(Syntax::isStar);
    List<Relation.Field> fields =
        columns.fields().stream()
            .map(Scope.Field::column)
            .filter(field -> needsTime || !field.name().equals(Window.TIME))
            .toList();
    List<String> given =
        fields.stream()
            .map(Relation.Field::name)
            .filter(name -> !name.equals(Window.TIME))
            .toList();
    view.select(
        fields.stream().map(field -> Item.of(field.name())).toList(), given, Map.of("*", given));
    return new Relation(lifter.draft().add(part, view), fields);
  }

  private static boolean names(SqlNode node, List<String> columns) {
    return Nodes.all(node, SqlIdentifier.class).stream()
        .map(Syntax::lastName)
        .anyMatch(columns::contains);
  }
}
