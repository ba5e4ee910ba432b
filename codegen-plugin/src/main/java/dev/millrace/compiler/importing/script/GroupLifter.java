package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.sql.FlinkSql;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.jspecify.annotations.Nullable;

/**
 * Lifts {@code GROUP BY}, aggregate functions and {@code HAVING}. The keys after {@code aggregate}
 * see only groups and aggregates, so each of those gets a name, from the result where it has one.
 */
final class GroupLifter {
  private final Lifter lifter;
  private final SqlSelect select;
  private final Scope scope;
  private final FlinkSql sql;
  private final Spelling spelling;
  private final Names names = new Names();

  /** By their meaning, the names of all groups and aggregates. */
  private final Map<String, String> groupNames = new HashMap<>();

  private final Map<String, String> aggregateNames = new HashMap<>();
  private final List<Item> groups = new ArrayList<>();
  private final List<Item> aggregates = new ArrayList<>();
  private boolean isWindowed;

  GroupLifter(Lifter lifter, SqlSelect select, Scope scope) {
    this.lifter = lifter;
    this.select = select;
    this.scope = scope;
    this.sql = lifter.session().sql();
    this.spelling = lifter.session().spelling();
  }

  static boolean isGrouped(SqlSelect select, FlinkSql sql) {
    return select.getGroup() != null
        || select.getHaving() != null
        || Syntax.holds(select.getSelectList(), node -> isAggregate(node, sql));
  }

  /**
   * Adds the keys from {@code window} to {@code select}.
   *
   * @param hasWindow whether the view has that key already
   */
  void lift(Steps steps, List<Output> outputs, boolean hasWindow) {
    isWindowed = hasWindow;
    List<SqlNode> keys = keys(steps);
    if (isWindowed && !hasWindow) {
      Stream<SqlNode> clauses =
          Stream.concat(
              Stream.ofNullable(select.getGroup()), Stream.ofNullable(select.getHaving()));
      Unliftable.unless(
          Stream.concat(clauses, outputs.stream().map(Output::node))
              .noneMatch(node -> Window.hides(node, scope)));
    }
    if (isWindowed) {
      Window.COLUMNS.forEach(names::claim);
    }
    List<Output> computed =
        outputs.stream()
            .filter(
                output ->
                    Syntax.holds(output.node(), node -> isAggregate(node, sql))
                        && !Syntax.holdsOver(output.node()))
            .toList();
    nameGroups(keys, outputs, computed.stream().map(Output::name).collect(Collectors.toSet()));
    for (Output output : computed) {
      aggregate(output.node(), output.name(), output.place());
    }
    if (select.getHaving() != null) {
      Unliftable.unless(!Syntax.holdsQuery(select.getHaving()));
      steps.put(Steps.Key.HAVING, spelling.expression(select.getHaving(), this::afterGrouping));
    }
    List<Item> items = outputs.stream().map(this::item).toList();
    Unliftable.unless(groups.size() + aggregates.size() > 0);
    if (groups.isEmpty() && !isWindowed) {
      lifter.differsOnStreams(
          select, "over a stream without rows this gives one row, where Flink gives none");
    }
    List<String> given =
        new ArrayList<>(isWindowed ? List.of(Window.START, Window.END) : List.of());
    Stream.concat(groups.stream(), aggregates.stream()).map(Item::name).forEach(given::add);
    steps.group(groups, aggregates);
    steps.select(items, given, Map.of());
  }

  /** Those that are not the window's. */
  private List<SqlNode> keys(Steps steps) {
    List<SqlNode> keys = new ArrayList<>();
    for (SqlNode key : Syntax.items(select.getGroup())) {
      Unliftable.unless(
          !(key instanceof SqlNodeList || key instanceof SqlLiteral || Syntax.holdsQuery(key))
              && !key.isA(
                  EnumSet.of(
                      SqlKind.ROLLUP,
                      SqlKind.CUBE,
                      SqlKind.GROUPING_SETS,
                      SqlKind.GROUP_BY_DISTINCT,
                      SqlKind.ROW)));
      Optional<Window> window = Window.ofGroup(key);
      Optional<String> column = scope.column(key).map(field -> field.column().name());
      if (window.isPresent()) {
        Unliftable.unless(!isWindowed);
        window.get().addTo(steps, scope, lifter);
        isWindowed = true;
      } else if (isWindowed && column.filter(Window.COLUMNS::contains).isPresent()) {
        groupNames.put(scope.meaning(key), column.get());
      } else {
        keys.add(key);
      }
    }
    return keys;
  }

  /** In the order of the result, so that the view may need no {@code select}. */
  private void nameGroups(List<SqlNode> keys, List<Output> outputs, Set<String> reserved) {
    Set<String> meanings = keys.stream().map(scope::meaning).collect(Collectors.toSet());
    List<Output> named = new ArrayList<>();
    outputs.stream()
        .filter(output -> meanings.contains(scope.meaning(output.node())))
        .forEach(named::add);
    for (SqlNode key : keys) {
      named.add(new Output(scope.nameFor(key), key, null));
    }
    for (Output key : named) {
      String meaning = scope.meaning(key.node());
      if (!groupNames.containsKey(meaning)) {
        String name = names.claim(key.name(), reserved);
        groupNames.put(meaning, name);
        groups.add(scope.item(key.named(name)));
      }
    }
  }

  private String aggregate(SqlNode node, String wanted, @Nullable Location place) {
    String meaning = scope.meaning(node);
    String name = aggregateNames.get(meaning);
    if (name == null) {
      name = names.claim(wanted);
      aggregateNames.put(meaning, name);
      aggregates.add(new Item(name, spelling.expression(node, this::whileGrouping), null, place));
    }
    return name;
  }

  private Item item(Output output) {
    String text = spelling.expression(output.node(), this::afterGrouping);
    boolean isCommented =
        Stream.concat(groups.stream(), aggregates.stream())
            .anyMatch(item -> Objects.equals(item.place(), output.place()));
    return new Item(
        output.name(),
        text,
        text.equals(Names.inSql(output.name())) ? output.name() : null,
        isCommented ? null : output.place());
  }

  private Optional<String> whileGrouping(SqlNode node) {
    return isAggregate(node, sql) ? Optional.of(scope.write(node)) : group(node);
  }

  private Optional<String> afterGrouping(SqlNode node) {
    if (aggregateNames.containsKey(scope.meaning(node)) || isAggregate(node, sql)) {
      return Optional.of(Names.inSql(aggregate(node, Names.describing(node), null)));
    }
    return scope
        .window(node)
        .map(window -> spelling.expression(window, this::afterGrouping))
        .or(() -> group(node));
  }

  private Optional<String> group(SqlNode node) {
    Optional<String> whole =
        Window.columnOf(node).or(() -> Optional.ofNullable(groupNames.get(scope.meaning(node))));
    Unliftable.unless(whole.isPresent() || scope.find(node).isEmpty());
    return whole.map(Names::inSql);
  }

  private static boolean isAggregate(SqlNode node, FlinkSql sql) {
    return node.isA(Syntax.AROUND_AGGREGATES)
        || (node instanceof SqlCall call
            && sql.operators(call).stream().anyMatch(SqlOperator::isAggregator));
  }
}
