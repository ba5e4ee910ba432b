package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.sql.Nodes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Lifts one {@code SELECT} to the keys of a view. */
final class SelectLifter {
  private final Lifter lifter;
  private final Query query;
  private final SqlSelect select;
  private final Target target;
  private final Steps steps = new Steps();
  private final Scope scope;
  private final boolean isGrouped;
  private final Map<String, List<String>> stars = new LinkedHashMap<>();
  private final List<Output> outputs = new ArrayList<>();
  private boolean hasWindow;

  SelectLifter(Lifter lifter, Query query, SqlSelect select, Target target) {
    this.lifter = lifter;
    this.query = query;
    this.select = select;
    this.target = target;
    this.scope = new Scope(lifter.session().spelling());
    this.isGrouped = GroupLifter.isGrouped(select, lifter.session().sql());
    Unliftable.unless(!select.hasHints() && !Syntax.holdsQuery(select.getSelectList()));
  }

  Steps steps() {
    return steps;
  }

  Scope scope() {
    return scope;
  }

  /** The view's columns, which may be changed until {@link #finish}. */
  List<Output> outputs() {
    return outputs;
  }

  /** Whether its rows are still those of its input when they come to {@code select}. */
  boolean isRowByRow() {
    return !isGrouped
        && !hasWindow
        && outputs.stream().noneMatch(output -> Syntax.holdsOver(output.node()));
  }

  Relation add(@Nullable SqlOrderBy ordered) {
    if (select.getQualify() != null) {
      Unliftable.unless(ordered == null);
      return RankLifter.qualified(lifter, Rank.qualifying(query, select), target);
    }
    Optional<Relation> ranked =
        ordered == null && !isGrouped
            ? RankLifter.whole(lifter, query, select, target)
            : Optional.empty();
    if (ranked.isPresent()) {
      return ranked.get();
    }
    start(ordered == null ? select : ordered);
    for (int index = 0; index < target.columns().size(); index++) {
      outputs.set(index, outputs.get(index).named(target.columns().get(index)));
    }
    List<String> wanted = names();
    if (ordered != null) {
      order(ordered);
    }
    if (select.isDistinct()) {
      Unliftable.unless(outputs.size() == wanted.size());
      steps.put(Steps.Key.DISTINCT, "true");
    }
    finish();
    String name =
        lifter.draft().add(target, steps, names(), wanted.stream().map(Item::of).toList());
    return Relation.of(name, query.columns(select), wanted);
  }

  /** Lifts the keys up to {@code where}, and gives each column of the query a name. */
  void start(SqlNode reader) {
    hasWindow =
        new FromLifter(lifter, query, select, reader, target, steps, scope)
            .lift(isGrouped)
            .isPresent();
    scope.declareWindows(select);
    List<Output> items = new ArrayList<>();
    for (SqlNode item : select.getSelectList()) {
      if (Syntax.isStar(item)) {
        scope
            .expand((SqlIdentifier) item)
            .forEach(column -> items.add(new Output("", column, null)));
        stars.putAll(scope.stars((SqlIdentifier) item));
      } else {
        items.add(new Output("", SqlUtil.stripAs(item), lifter.session().script().at(item)));
      }
    }
    List<String> given = query.columns(select).stream().map(RowType.RowField::getName).toList();
    Unliftable.unless(given.size() == items.size());
    Names names = new Names();
    for (int index = 0; index < items.size(); index++) {
      SqlNode node = items.get(index).node();
      String name =
          Names.isUnusable(given.get(index))
              ? names.claim(scope.nameFor(node), Set.copyOf(given))
              : names.claim(given.get(index));
      outputs.add(items.get(index).named(name));
    }
  }

  /** Lifts the keys from {@code window} to {@code select}. */
  void finish() {
    if (isGrouped) {
      new GroupLifter(lifter, select, scope).lift(steps, outputs, hasWindow);
    } else {
      steps.select(outputs.stream().map(scope::item).toList(), scope.visible(), stars);
    }
  }

  List<String> names() {
    return outputs.stream().map(Output::name).toList();
  }

  /**
   * The column that holds an expression, which is added if there is none.
   *
   * @param rank the name of a column that the view adds after {@code select}
   */
  String columnFor(SqlNode node, @Nullable String rank) {
    String meaning = scope.meaning(node);
    for (Output output : outputs) {
      if (scope.meaning(output.node()).equals(meaning)) {
        return Names.inSql(output.name());
      }
    }
    Unliftable.unless(!Syntax.holdsQuery(node));
    String name =
        Names.unlike(scope.nameFor(node), taken -> names().contains(taken) || taken.equals(rank));
    outputs.add(new Output(name, node, null));
    return Names.inSql(name);
  }

  /** Flink sorts the rows of a view or a subquery only to limit them. */
  private void order(SqlOrderBy ordered) {
    Unliftable.unless(ordered.offset == null);
    if (ordered.fetch != null) {
      steps.put(
          Steps.Key.LIMIT,
          Integer.toString(Syntax.wholeNumber(ordered.fetch).orElseThrow(Unliftable::new)));
    }
    List<SortKey> keys = SortKey.all(ordered.orderList);
    if (!keys.isEmpty() && (ordered.fetch != null || target.role() == Target.Role.RESULT)) {
      steps.put(
          Steps.Key.ORDER_BY,
          Node.flowList()
              .addAll(keys.stream().map(key -> sortedBy(key.value()) + key.direction()).toList()));
    }
  }

  /** Under ORDER BY a number is a position, and an alias hides a column. */
  private String sortedBy(SqlNode value) {
    List<String> aliases = query.columns(select).stream().map(RowType.RowField::getName).toList();
    int index =
        value instanceof SqlIdentifier name && name.isSimple()
            ? aliases.indexOf(name.getSimple())
            : Syntax.wholeNumber(value).orElse(0) - 1;
    if (index >= 0) {
      return Names.inSql(outputs.get(index).name());
    }
    for (SqlIdentifier name : Nodes.all(value, SqlIdentifier.class)) {
      int aliased = name.isSimple() ? aliases.indexOf(name.getSimple()) : -1;
      Unliftable.unless(
          aliased < 0 || scope.meaning(outputs.get(aliased).node()).equals(scope.meaning(name)));
    }
    return columnFor(value, null);
  }
}
