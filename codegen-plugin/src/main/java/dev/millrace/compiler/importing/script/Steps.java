package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.table.types.logical.LogicalType;

/** A view with {@code from}, while its keys are put together. */
final class Steps implements Body {
  /** In the order in which they apply, and are written. */
  enum Key {
    FROM,
    AS,
    JOIN,
    UNNEST,
    WHERE,
    DEDUPLICATE,
    WINDOW,
    GROUP_BY,
    AGGREGATE,
    HAVING,
    SELECT,
    DISTINCT,
    TOP,
    ORDER_BY,
    LIMIT
  }

  private final Map<Key, Node> keys = new EnumMap<>(Key.class);
  private final List<Item> groups = new ArrayList<>();
  private final List<Item> aggregates = new ArrayList<>();
  private final List<Item> select = new ArrayList<>();

  /** The columns of each star that the script has, as {@link Item#column} has them. */
  private final Map<String, List<String>> stars = new LinkedHashMap<>();

  private List<String> withoutSelect = List.of();
  private boolean dropsLateRows;
  private boolean overlaps;

  /** A view that only selects from a relation with these columns. */
  static Steps selecting(String from, List<String> columns, List<Item> items) {
    Steps steps = new Steps();
    steps.put(Key.FROM, from);
    steps.select(items, columns, Map.of("*", columns));
    return steps;
  }

  /** One value without brackets, or a list of several. */
  static Node oneOrMore(List<String> texts) {
    return texts.size() == 1 ? Node.text(texts.get(0)) : Node.flowList().addAll(texts);
  }

  void put(Key key, String text) {
    put(key, Node.text(text));
  }

  void put(Key key, Node value) {
    keys.put(key, value);
  }

  /** Puts one entry by itself, several as a list, and none not at all. */
  void putOneOrMore(Key key, List<Node> entries) {
    Node.Sequence list = Node.list();
    entries.forEach(list::add);
    if (!entries.isEmpty()) {
      put(key, entries.size() == 1 ? entries.get(0) : list);
    }
  }

  /** Whether it has windows of another type than {@code tumble}. */
  boolean hasOverlappingWindows() {
    return overlaps;
  }

  void window(Node window, boolean isTumbling) {
    put(Key.WINDOW, window);
    overlaps = !isTumbling;
  }

  boolean has(Key key) {
    return keys.containsKey(key);
  }

  /** Whether it emits a change for each row, where a window would emit once. */
  boolean hasRunningTotals() {
    return !aggregates.isEmpty()
        && !has(Key.WINDOW)
        && groups.stream().noneMatch(key -> key.name().equals(Window.END));
  }

  void group(List<Item> by, List<Item> computed) {
    groups.addAll(by);
    aggregates.addAll(computed);
  }

  /**
   * Sets all of the view's columns, of which as few as possible are written.
   *
   * @param given the columns that it would have without {@code select}
   */
  void select(List<Item> items, List<String> given, Map<String, List<String>> typedStars) {
    select.addAll(items);
    withoutSelect = given;
    stars.putAll(typedStars);
  }

  /** For a step that the compiler would otherwise let a late row update. */
  void dropLateRows() {
    dropsLateRows = true;
  }

  boolean dropsLateRows() {
    return dropsLateRows;
  }

  /** The input, if the view is nothing else. */
  Optional<String> unchangedInput() {
    return keys.keySet().stream().allMatch(key -> key == Key.FROM || key == Key.AS)
            && groups.size() + aggregates.size() == 0
            && !needsSelect()
            && keys.get(Key.FROM) instanceof Node.Scalar from
        ? Optional.of(from.text())
        : Optional.empty();
  }

  /** Whether columns can be added and cast without a change to what a later key sees. */
  boolean endsInSelect() {
    return !has(Key.DISTINCT) && !has(Key.TOP) && !has(Key.ORDER_BY);
  }

  void add(int index, Item item) {
    select.add(index, item);
  }

  void add(Item item) {
    select.add(item);
  }

  void cast(String column, LogicalType type) {
    boolean isOnlyPassedOn =
        !needsSelect()
            && !has(Key.HAVING)
            && aggregates.stream().anyMatch(item -> item.name().equals(column));
    (isOnlyPassedOn ? aggregates : select)
        .replaceAll(item -> item.name().equals(column) ? item.cast(type) : item);
  }

  @Override
  public void write(Node.Mapping view, Comments comments) {
    Map<Key, Node> all = new EnumMap<>(keys);
    all.put(Key.GROUP_BY, list(groups, comments));
    Node.Mapping computed = Node.mapping();
    aggregates.forEach(
        item -> comments.attach(computed.put(item.name(), item.expression()), item.place()));
    all.put(Key.AGGREGATE, computed);
    if (needsSelect()) {
      all.put(Key.SELECT, list(withStars(), comments));
    }
    all.forEach(
        (key, value) -> view.put(key.name().toLowerCase(Locale.ROOT).replace('_', '-'), value));
  }

  private boolean needsSelect() {
    return !columnsOf(select).equals(withoutSelect);
  }

  private List<Item> withStars() {
    List<Item> items = new ArrayList<>(select);
    stars.forEach(
        (star, columns) -> {
          int start = Collections.indexOfSubList(columnsOf(items), columns);
          if (start >= 0 && columns.size() > 1) {
            items.subList(start, start + columns.size()).clear();
            items.add(start, new Item(star, star, star, null));
          }
        });
    return items;
  }

  private static List<String> columnsOf(List<Item> items) {
    return items.stream().map(item -> Objects.requireNonNullElse(item.column(), "")).toList();
  }

  private static Node list(List<Item> items, Comments comments) {
    Node.Sequence list =
        items.stream().allMatch(item -> item.column() != null) ? Node.flowList() : Node.list();
    items.forEach(item -> comments.attach(list.add(item.yaml()), item.place()));
    return list;
  }
}
