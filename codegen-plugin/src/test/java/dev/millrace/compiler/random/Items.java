package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The named results of one step, such as a {@code select}. */
final class Items {
  private record Item(Column result, Term value, boolean keepsName) {}

  private final Draft view;
  private final Set<String> taken;
  private final List<Item> items = new ArrayList<>();

  Items(Draft view) {
    this(view, new HashSet<>());
  }

  private Items(Draft view, Set<String> taken) {
    this.view = view;
    this.taken = taken;
  }

  /** Another list, whose results stand beside these. */
  Items following() {
    return new Items(view, taken);
  }

  void add(Column column) {
    boolean keepsName =
        !column.name().equals("window_time")
            && (column.isWindowBound() || view.dice.chance(90))
            && !taken.contains(column.name());
    add(keepsName ? column.name() : view.catalog.name("c"), column, keepsName);
  }

  /** Now and then under the name of a column of the input, which it hides from later steps. */
  void add(Term value) {
    add(
        view.dice
            .any(
                view.columns(),
                column ->
                    column.type() == value.type()
                        && !column.name().startsWith("window_")
                        && !taken.contains(column.name()))
            .filter(unused -> view.dice.chance(20))
            .map(Column::name)
            .orElseGet(() -> view.catalog.name("c")),
        value);
  }

  void add(String name, Term value) {
    add(name, new Column(name, value, Column.Clock.NONE), false);
  }

  void add(String name, Column from, boolean keepsName) {
    taken.add(name);
    items.add(new Item(Column.of(name, from.type()).with(from.clock()), from.term(), keepsName));
  }

  boolean isEmpty() {
    return items.isEmpty();
  }

  List<Column> columns() {
    return items.stream().map(Item::result).toList();
  }

  List<Term> values() {
    return items.stream().map(Item::value).toList();
  }

  List<String> sql() {
    return items.stream().map(item -> item.value().sql() + " AS " + item.result().name()).toList();
  }

  String yamlList() {
    return items.stream()
        .map(item -> item.keepsName() ? item.value().spec() : entry(item))
        .collect(joining(", ", "[", "]"));
  }

  String yamlMap() {
    return items.stream().map(Items::entry).collect(joining(", ", "{", "}"));
  }

  private static String entry(Item item) {
    return item.result().name() + ": " + Draft.quoted(item.value().spec());
  }
}
