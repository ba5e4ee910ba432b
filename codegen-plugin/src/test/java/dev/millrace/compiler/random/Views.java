package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws views over a catalog, key by key in the order that they apply. */
final class Views {
  private final Catalog catalog;
  private final Dice dice;
  private final Relation versions;

  /**
   * @param versions a source with a key, which only temporal joins read
   */
  Views(Catalog catalog, Relation versions) {
    this.catalog = catalog;
    this.dice = catalog.dice;
    this.versions = versions;
  }

  /** Adds a view, with any that it needs. Nothing is added if it turns out too large. */
  void draw() {
    dice.<Runnable>pick(
            List.of(
                () -> finish(Draft.from(catalog, catalog.any())),
                () -> finish(Draft.from(catalog, catalog.any())),
                () -> finish(Draft.from(catalog, catalog.any())),
                () -> finish(Draft.from(catalog, timed())),
                () -> finish(Draft.from(catalog, timed())),
                this::joined,
                this::joined,
                this::joinedInTime,
                this::joinedInTime,
                this::union,
                () -> Queries.add(catalog)))
        .run();
  }

  /**
   * Adds a view for which a retraction that matches no row changes nothing, since it works per
   * {@code k} and the retraction's is one that no row has.
   */
  void drawPerKey(Relation source, Relation other) {
    Draft view = Draft.from(catalog, source);
    Column key = source.column("k");
    Items keys = new Items(view);
    keys.add(key);
    switch (dice.oneOf("group", "group", "window", "window", "deduplicate", "top", "join")) {
      case "group" -> Aggregates.group(view, List.of(), keys);
      case "window" -> {
        Window.draw(dice, false).aggregate(view, keys);
        select(view, false, List.of());
        view.stopClocks();
      }
      case "deduplicate" -> {
        view.stopClocks();
        Ranks.deduplicate(view, List.of(key.term()));
      }
      case "top" -> {
        view.stopClocks();
        select(view, true, List.of(key));
        Ranks.top(view, List.of(view.columns().get(0).term()));
      }
      default -> {
        view = Joins.start(catalog, source);
        new Joins(view, other).byKey();
        select(view, false, List.of());
      }
    }
    catalog.add(view);
  }

  private Relation timed() {
    return catalog.any(Relation::hasTime);
  }

  private void joined() {
    Draft view = Joins.start(catalog, catalog.any());
    for (int left = dice.chance(25) ? 2 : 1; left > 0; left--) {
      new Joins(view, catalog.any()).regular();
    }
    finish(view);
  }

  private void joinedInTime() {
    Draft view = Joins.start(catalog, timed());
    switch (dice.oneOf("interval", "interval", "source", "view", "window")) {
      case "interval" -> new Joins(view, timed()).interval();
      case "source" -> new Joins(view, versions).temporal(versions.name());
      case "view" -> {
        Relation history = catalog.any(this::isHistory);
        Draft latest = Draft.from(catalog, history);
        latest.set("deduplicate", "{key: [k], keep: last, by: ts}");
        latest.query(latest.sql() + " QUALIFY ts = max(ts) OVER (PARTITION BY k)");
        latest.stopClocks();
        catalog.add(latest).ifPresent(with -> new Joins(view, with).temporal(history.name()));
      }
      default -> {
        joinedPerWindow();
        return;
      }
    }
    finish(view);
  }

  private boolean isHistory(Relation relation) {
    return relation.inputs().isEmpty()
        && relation.column("ts").clock() == Column.Clock.PUNCTUAL
        && !catalog.oracle.hasTies(
            "SELECT * FROM " + relation.name(), List.of(relation.column("ts").term()));
  }

  private void joinedPerWindow() {
    Window window = Window.draw(dice, false);
    List<Relation> sides =
        Stream.of(timed(), timed()).flatMap(input -> windowed(input, window).stream()).toList();
    if (sides.size() == 2) {
      Draft view = Joins.start(catalog, sides.get(0));
      new Joins(view, sides.get(1)).perWindow();
      finish(view);
    }
  }

  private Optional<Relation> windowed(Relation input, Window window) {
    Draft view = Draft.from(catalog, input);
    if (dice.chance(50)) {
      window.aggregate(view);
    } else {
      window.tag(view);
    }
    select(view, false, view.columns().stream().filter(Column::isWindowBound).toList());
    return catalog.add(view);
  }

  /** The other inputs are made to have the columns of the first, in another order. */
  private void union() {
    Relation first = catalog.any(some -> some.columns().stream().allMatch(Column::isScalar));
    List<Relation> inputs = new ArrayList<>(List.of(first));
    for (int left = dice.between(1, 2); left > 0; left--) {
      Draft other = Draft.from(catalog, first.hasTime() ? timed() : catalog.any());
      Items items = new Items(other);
      for (Column column : dice.shuffled(first.columns())) {
        if (column.isTime()) {
          items.add(column.name(), other.time().orElseThrow(), false);
        } else {
          items.add(column.name(), other.terms().of(column.type()));
        }
      }
      other.select(items);
      catalog.add(other).ifPresent(inputs::add);
    }
    if (inputs.size() == 1) {
      return;
    }
    Draft view = new Draft(catalog);
    inputs.forEach(view::reads);
    view.set("union", Draft.list(inputs.stream().map(Relation::name)));
    view.query(
        inputs.stream()
            .map(input -> "SELECT * FROM " + input.name())
            .collect(joining(" UNION ALL BY NAME ")));
    // Which rows of a union are late depends on how its inputs interleave.
    view.show(
        first.columns().stream()
            .map(
                column ->
                    inputs.stream()
                            .allMatch(
                                input ->
                                    input.column(column.name()).clock() == Column.Clock.PUNCTUAL)
                        ? column
                        : column.with(Column.Clock.NONE))
            .toList());
    catalog.add(view);
  }

  /** Draws the keys after {@code join}. */
  private void finish(Draft view) {
    dice.any(view.columns(), column -> !column.isScalar() && dice.chance(20))
        .ifPresent(array -> unnest(view, array));
    if (dice.chance(35)) {
      view.filter("where", view.terms().condition());
    }
    if (dice.chance(20)) {
      Ranks.deduplicate(view, Ranks.keys(view, 1, 2));
    }
    if (view.time().isPresent() && dice.chance(45)) {
      if (dice.chance(75)) {
        Window.draw(dice, true).aggregate(view);
      } else {
        Window.draw(dice, false).tag(view);
      }
    } else if (dice.chance(35)) {
      Aggregates.group(view, List.of(), Aggregates.keys(view, dice.chance(20) ? 0 : 1, 2));
    }
    if (view.has("aggregate") && dice.chance(25)) {
      view.filter("having", view.terms().condition());
    }
    String last = dice.oneOf("distinct", "top", "top", "limit", "", "", "", "", "", "");
    select(view, !last.isEmpty(), List.of());
    if (last.equals("distinct") || (!last.isEmpty() && dice.chance(15))) {
      view.set("distinct", "true");
      view.query("SELECT DISTINCT * FROM (" + view.sql() + ")");
      view.stopClocks();
    }
    if (last.equals("top")) {
      List<Term> bounds =
          view.columns().stream().filter(Column::isWindowBound).map(Column::term).toList();
      Ranks.top(view, bounds.size() == 2 && dice.chance(70) ? bounds : Ranks.keys(view, 0, 2));
    } else if (last.equals("limit")) {
      Ranks.limit(view);
    }
    if (dice.chance(12)) {
      view.check(view.terms().condition());
    } else if (view.time().isPresent() && dice.chance(30)) {
      // These rows are final, so a check that they all meet must never stop the job.
      Stream.generate(view.terms()::condition)
          .limit(10)
          .filter(view::alwaysMeets)
          .findFirst()
          .ifPresent(view::require);
    }
    catalog.add(view);
  }

  private void unnest(Draft view, Column array) {
    Column element = Column.of(catalog.name("c"), Type.WHOLE);
    boolean keepsEmpty = dice.chance(50);
    view.set(
        "unnest",
        "{of: %s, as: %s, keep-empty: %s}"
            .formatted(array.term().spec(), element.name(), keepsEmpty));
    String elements = keepsEmpty ? "CASE WHEN len(%1$s) > 0 THEN %1$s ELSE [NULL] END" : "%s";
    view.query(
        "SELECT *, unnest(%s) AS %s FROM (%s)"
            .formatted(elements.formatted(array.sql()), element.name(), view.sql()));
    view.show(Stream.concat(view.columns().stream(), Stream.of(element)).toList());
  }

  /**
   * Leaves the view with columns that have plain names.
   *
   * @param compares whether a later key compares whole rows, which rules out arrays
   * @param first columns that must stay. With any, it draws no total of a whole partition.
   */
  private void select(Draft view, boolean compares, List<Column> first) {
    List<Column> choices =
        view.columns().stream()
            .filter(column -> !first.contains(column) && (column.isScalar() || !compares))
            .toList();
    boolean arePlain =
        choices.equals(view.columns())
            && choices.stream()
                .allMatch(
                    column ->
                        column.term().spec().equals(column.name())
                            && !column.name().equals("window_time"));
    if (arePlain && dice.chance(35)) {
      except(view);
      return;
    }
    Optional<Column> time = view.time().filter(unused -> !view.has("window") && dice.chance(25));
    time.ifPresent(view::awaits);
    Items items = new Items(view);
    first.forEach(items::add);
    List<Term> kept = new ArrayList<>(dice.some(choices, 1, 5).stream().map(Column::term).toList());
    kept.add(view.terms().scalar().term());
    for (Column column : dice.shuffled(view.columns())) {
      boolean isLikely = column.isTime() || column.isWindowBound();
      if (!first.contains(column)
          && (kept.contains(column.term()) || (isLikely && dice.chance(75)))) {
        items.add(
            time.isEmpty() || column.term().equals(time.get().term())
                ? column
                : column.with(Column.Clock.NONE));
      }
    }
    for (int left = dice.between(0, 2); left > 0; left--) {
      items.add(view.terms().computed());
    }
    time.ifPresent(column -> Ranks.over(view, column, items));
    if (time.isEmpty() && first.isEmpty() && dice.chance(10)) {
      Ranks.overPartition(view, items);
      view.select(items);
      view.stopClocks();
    } else {
      view.select(items);
    }
  }

  private void except(Draft view) {
    Column gone = dice.pick(view.columns());
    List<Column> rest = view.columns().stream().filter(column -> !column.equals(gone)).toList();
    if (dice.chance(50) && rest.stream().anyMatch(Column::isScalar)) {
      view.set("except", "[" + gone.name() + "]");
      view.show(rest);
    }
    view.query(
        view.columns().stream()
            .map(Column::sql)
            .collect(joining(", ", "SELECT ", " FROM (" + view.sql() + ")")));
  }
}
