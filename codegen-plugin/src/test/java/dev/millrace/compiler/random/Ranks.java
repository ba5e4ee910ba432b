package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.random.Column.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Draws the steps that depend on an order, which is always one that settles their rows. */
final class Ranks {
  /** An order, as the items of a spec's list and as DuckDB's clause. */
  record Order(List<String> spec, String sql) {}

  private Ranks() {}

  /** Leaves the view as it is if no column tells the rows of each key apart. */
  static void deduplicate(Draft view, List<Term> key) {
    Dice dice = view.dice;
    Optional<Column> found =
        Stream.concat(
                view.time().filter(unused -> dice.chance(60)).stream(),
                dice.shuffled(view.columns()).stream())
            .filter(column -> column.isScalar() && !key.contains(column.term()))
            .filter(column -> !hasTies(view, key, List.of(column.term())))
            .findFirst();
    if (found.isEmpty()) {
      return;
    }
    Column by = found.get();
    boolean last = dice.chance(50);
    // A view that says what becomes of late rows waits for the watermark, and its rows are final.
    if (!last && by.isTime() && (view.has("late") || dice.chance(50))) {
      view.awaits(by);
      view.show(
          view.columns().stream()
              .map(column -> column.term().equals(by.term()) ? column : column.with(Clock.NONE))
              .toList());
    } else {
      view.stopClocks();
    }
    view.set(
        "deduplicate",
        "{key: %s, keep: %s, by: %s}"
            .formatted(
                Draft.list(key.stream().map(Term::spec)),
                last ? "last" : "first",
                by.term().spec()));
    view.query(
        "SELECT * FROM (%s) QUALIFY row_number() OVER (%sORDER BY %s %s) = 1"
            .formatted(
                view.sql(),
                partition(key, Term::sql),
                by.sql(),
                last ? "DESC NULLS LAST" : "NULLS FIRST"));
  }

  static void top(Draft view, List<Term> per) {
    int count = view.dice.between(1, 3);
    Order order = order(view, per);
    String rank = view.dice.chance(50) ? view.catalog.name("c") : null;
    view.set(
        "top",
        "{n: %d, %sorder-by: %s%s}"
            .formatted(
                count,
                per.isEmpty() ? "" : "per: " + Draft.list(per.stream().map(Term::spec)) + ", ",
                Draft.list(order.spec().stream()),
                rank == null ? "" : ", rank: " + rank));
    String number =
        "row_number() OVER (%sORDER BY %s)".formatted(partition(per, Term::sql), order.sql());
    view.query(
        "SELECT *%s FROM (%s) QUALIFY %s <= %d"
            .formatted(
                rank == null ? "" : ", " + number + " AS " + rank, view.sql(), number, count));
    if (rank != null) {
      view.show(
          Stream.concat(view.columns().stream(), Stream.of(Column.of(rank, Type.WHOLE))).toList());
    }
    view.stopClocks();
  }

  static void limit(Draft view) {
    int count = view.dice.pick(List.of(1, 2, 5, 12));
    Order order = order(view, List.of());
    view.set("order-by", Draft.list(order.spec().stream()));
    view.set("limit", Integer.toString(count));
    view.query("SELECT * FROM (%s) ORDER BY %s LIMIT %d".formatted(view.sql(), order.sql(), count));
    view.stopClocks();
  }

  /** Adds running totals to a selection that is yet to be made. */
  static void over(Draft view, Column time, Items items) {
    Dice dice = view.dice;
    List<Term> per = keys(view, 0, 1);
    boolean byRows =
        dice.chance(60)
            && !view.catalog.oracle.hasTies(view.sql(), with(per, List.of(time.term())));
    String frame =
        dice.chance(40)
            ? ""
            : byRows
                ? " ROWS BETWEEN %s PRECEDING AND CURRENT ROW"
                    .formatted(dice.oneOf("1", "3", "UNBOUNDED"))
                : " RANGE BETWEEN INTERVAL '%d' SECOND PRECEDING AND CURRENT ROW"
                    .formatted(dice.between(1, 30));
    String window = " OVER (%sORDER BY %s%s)";
    String spec = window.formatted(partition(per, Term::spec), time.term().spec(), frame);
    String sql = window.formatted(partition(per, Term::sql), time.sql(), frame);
    for (int left = dice.between(1, 3); left > 0; left--) {
      items.add(
          byRows && frame.isEmpty() && dice.chance(50)
              ? lag(view.terms().scalar(), spec, sql)
              : Aggregates.call(dice, view.terms(), "", spec, sql));
    }
  }

  /** Adds a result for each row's whole partition. */
  static void overPartition(Draft view, Items items) {
    List<Term> per = keys(view, 0, 2);
    items.add(
        Aggregates.call(
            view.dice,
            view.terms(),
            "",
            " OVER (" + partition(per, Term::spec) + ")",
            " OVER (" + partition(per, Term::sql) + ")"));
  }

  static List<Term> keys(Draft view, int least, int most) {
    return Stream.generate(view.terms()::key)
        .limit(view.dice.between(least, most))
        .distinct()
        .toList();
  }

  /** A random key, and then columns for as long as rows that differ are tied. */
  static Order order(Draft view, List<Term> per) {
    List<Term> keys = new ArrayList<>(List.of(view.terms().key()));
    for (Column column : view.dice.shuffled(view.columns())) {
      if (!keys.contains(column.term()) && hasTies(view, per, keys)) {
        keys.add(column.term());
      }
    }
    List<String> spec = new ArrayList<>();
    List<String> sql = new ArrayList<>();
    for (Term key : keys) {
      String direction = view.dice.oneOf("", " ASC", " DESC", " DESC");
      String nulls = view.dice.oneOf("", "", " NULLS FIRST", " NULLS LAST");
      String lowest = direction.equals(" DESC") ? " NULLS LAST" : " NULLS FIRST";
      spec.add(key.spec() + direction + nulls);
      sql.add(key.sql() + direction + (nulls.isEmpty() ? lowest : nulls));
    }
    return new Order(spec, String.join(", ", sql));
  }

  static String partition(List<Term> keys, Function<Term, String> text) {
    return keys.isEmpty()
        ? ""
        : keys.stream().map(text).collect(joining(", ", "PARTITION BY ", " "));
  }

  private static Term lag(Column column, String spec, String sql) {
    return Term.of(column.type(), "LAG(#0)" + spec, "lag(#0)" + sql, List.of(column.term()));
  }

  private static boolean hasTies(Draft view, List<Term> per, List<Term> keys) {
    return view.catalog.oracle.hasTies(
        "SELECT DISTINCT * FROM (" + view.sql() + ")", with(per, keys));
  }

  private static List<Term> with(List<Term> first, List<Term> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
