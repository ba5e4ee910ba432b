package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A view while it is drawn: its keys so far, and the query that says the same. */
final class Draft {
  final Catalog catalog;
  final Dice dice;
  private final Map<String, String> keys = new LinkedHashMap<>();
  private final List<Relation> inputs = new ArrayList<>();
  private final List<String> rejected = new ArrayList<>();
  private final List<String> dropped = new ArrayList<>();
  private List<Column> columns = List.of();
  private String sql;

  Draft(Catalog catalog) {
    this.catalog = catalog;
    this.dice = catalog.dice;
  }

  static Draft from(Catalog catalog, Relation input) {
    Draft view = new Draft(catalog);
    view.reads(input);
    view.set("from", input.name());
    view.query("SELECT * FROM " + input.name());
    view.show(input.columns());
    return view;
  }

  static String quoted(String text) {
    return '"' + text + '"';
  }

  static String list(Stream<String> texts) {
    return texts.map(Draft::quoted).collect(joining(", ", "[", "]"));
  }

  void reads(Relation input) {
    inputs.add(input);
  }

  boolean has(String key) {
    return keys.containsKey(key);
  }

  /** Whether its rows may be in hop windows, its own or those of an input. */
  boolean hops() {
    return Stream.concat(
            keys.values().stream(), inputs.stream().flatMap(Relation::lineage).map(Relation::yaml))
        .anyMatch(yaml -> yaml.contains("type: hop"));
  }

  void set(String key, String yaml) {
    keys.put(key, yaml);
  }

  void append(String key, String item) {
    keys.merge(key, "\n      - " + item, String::concat);
  }

  String sql() {
    return sql;
  }

  void query(String query) {
    sql = query;
  }

  List<Column> columns() {
    return columns;
  }

  void show(List<Column> scope) {
    columns = scope;
  }

  Terms terms() {
    return new Terms(dice, columns);
  }

  Optional<Column> time() {
    return dice.any(columns, Column::isTime);
  }

  /** After a step whose rows may change, or come in no order. */
  void stopClocks() {
    columns = columns.stream().map(column -> column.with(Column.Clock.NONE)).toList();
  }

  void filter(String key, Term condition) {
    set(key, quoted(condition.spec()));
    sql = "SELECT * FROM (%s) WHERE %s".formatted(sql, condition.sql());
  }

  void select(Items items) {
    set("select", items.yamlList());
    sql = "SELECT %s FROM (%s)".formatted(String.join(", ", items.sql()), sql);
    columns = items.columns();
  }

  boolean alwaysMeets(Term condition) {
    return catalog.oracle.count("FROM (%s) WHERE (%s) IS NOT TRUE".formatted(sql, condition.sql()))
        == 0;
  }

  /** A check that stops the job. */
  void require(Term condition) {
    set("checks", "{sound: " + quoted(condition.spec()) + "}");
  }

  /** A check that rejects. */
  void check(Term condition) {
    require(condition);
    set("on-error", "reject");
    sql = screen(sql, columns, "(" + condition.sql() + ") IS NOT TRUE", rejected);
  }

  /** Before a step that takes rows in the order of their times. */
  void awaits(Column time) {
    awaits(time, time.sql());
    columns =
        columns.stream()
            .map(column -> column.equals(time) ? time.with(Column.Clock.PUNCTUAL) : column)
            .toList();
  }

  /** Before a step for which a row is late once the watermark has reached its deadline. */
  void awaits(Column time, String deadline) {
    sql = onTime(sql, columns, time, deadline);
  }

  /** The rows of a query that are not late. The others go to this view's account. */
  String onTime(String query, List<Column> scope, Column time, String deadline) {
    keys.computeIfAbsent("late", unused -> dice.oneOf("reject", "drop"));
    if (time.clock() != Column.Clock.TARDY) {
      return query;
    }
    return screen(
        query,
        scope,
        "(SELECT mark FROM arrivals WHERE arrived = %s) >= %s".formatted(time.sql(), deadline),
        keys.get("late").equals("reject") ? rejected : dropped);
  }

  private static String screen(String query, List<Column> scope, String bad, List<String> account) {
    String id =
        scope.stream()
            .filter(column -> column.name().equals("id"))
            .map(Column::sql)
            .findFirst()
            .orElse("NULL");
    account.add("SELECT %s FROM (%s) WHERE %s".formatted(id, query, bad));
    return "SELECT * FROM (%s) WHERE (%s) IS NOT TRUE".formatted(query, bad);
  }

  Relation named(String name) {
    return new Relation(
        name,
        columns,
        inputs,
        keys.entrySet().stream()
            .map(key -> "    " + key.getKey() + ": " + key.getValue() + "\n")
            .collect(joining()),
        sql,
        rejected,
        dropped);
  }
}
