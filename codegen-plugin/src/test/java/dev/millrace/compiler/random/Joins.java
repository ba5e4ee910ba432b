package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Draws one entry of {@code join}. */
final class Joins {
  private final Draft view;
  private final Dice dice;
  private final Relation with;
  private final String alias;
  private final List<Column> right;
  private String rightSql;

  /** For a view whose columns are {@linkplain #start qualified}. */
  Joins(Draft view, Relation with) {
    this.view = view;
    this.dice = view.dice;
    this.with = with;
    this.alias = view.catalog.name("j");
    this.right =
        with.columns().stream()
            .map(
                column -> column.calledBy(alias + "." + column.name(), alias + "_" + column.name()))
            .toList();
    this.rightSql = renamed(with.name());
    view.reads(with);
  }

  static Draft start(Catalog catalog, Relation input) {
    Draft view = Draft.from(catalog, input);
    String alias = catalog.dice.chance(50) ? input.name() : "l";
    if (alias.equals("l")) {
      view.set("as", alias);
    }
    view.show(
        input.columns().stream()
            .map(column -> column.calledBy(alias + "." + column.name(), column.name()))
            .toList());
    return view;
  }

  void regular() {
    String type = dice.oneOf("inner", "inner", "left", "left", "right", "full", "semi", "anti");
    if (dice.chance(8)) {
      add("cross", null);
    } else {
      add(type, dice.chance(10) ? residue() : narrowed(equality().orElseGet(this::residue)));
    }
    view.stopClocks();
  }

  /** A join that gives nothing for a row whose {@code k} the other side lacks. */
  void byKey() {
    add(dice.oneOf("inner", "semi"), narrowed(equal("k")));
    view.stopClocks();
  }

  /** For two sides that are in the same windows. */
  void perWindow() {
    Term bounds = equal("window_start").and(equal("window_end"));
    add(
        dice.oneOf("inner", "left", "right", "full", "semi", "anti"),
        narrowed(equality().map(bounds::and).orElse(bounds)));
    view.stopClocks();
  }

  void interval() {
    Column time = view.time().orElseThrow();
    Column other = dice.any(right, Column::isTime).orElseThrow();
    view.awaits(time);
    rightSql = view.onTime(rightSql, right, other, other.sql());
    int from = dice.between(-12, 3);
    Term bounds =
        Term.condition(
            dice.oneOf("#1 BETWEEN %s AND %s", "#1 > %s AND #1 < %s")
                .formatted(shifted(from), shifted(from + dice.between(2, 15))),
            time.term(),
            other.term());
    String type = dice.oneOf("inner", "inner", "left", "right", "full");
    add(type, narrowed(equality().map(bounds::and).orElse(bounds)));
    keepClocks(
        switch (type) {
          case "inner" -> List.of(time.term(), other.term());
          case "left" -> List.of(time.term());
          case "right" -> List.of(other.term());
          default -> List.of();
        });
  }

  /**
   * Joins each row to the version of its time.
   *
   * @param history the table with every version, by {@code k} and {@code ts}
   */
  void temporal(String history) {
    Column time = view.time().orElseThrow();
    Term key =
        dice.any(view.columns(), column -> column.type() == Type.WHOLE)
            .map(Column::term)
            .orElse(Term.of(Type.WHOLE, "MONTH(#0)", "month(#0)", List.of(time.term())));
    Term on = Term.condition("#0 = #1", key, named(right, "k"));
    view.awaits(time);
    String type = dice.oneOf("inner", "left");
    view.append("join", entry(type, on, ", as-of: " + time.term().spec()));
    view.query(
        "SELECT * FROM (%s) ASOF %s JOIN (%s) ON %s AND %s >= %s_ts"
            .formatted(view.sql(), type, renamed(history), on.sql(), time.sql(), alias));
    view.show(both());
    keepClocks(List.of(time.term()));
  }

  private void add(String type, Term on) {
    view.append("join", entry(type, on, ""));
    if (type.equals("semi") || type.equals("anti")) {
      view.query(
          "SELECT * FROM (%s) WHERE %sEXISTS (SELECT 1 FROM (%s) WHERE %s)"
              .formatted(view.sql(), type.equals("anti") ? "NOT " : "", rightSql, on.sql()));
    } else {
      view.query(
          "SELECT * FROM (%s) %s JOIN (%s)%s"
              .formatted(view.sql(), type, rightSql, on == null ? "" : " ON " + on.sql()));
      view.show(both());
    }
  }

  private String entry(String type, Term on, String more) {
    return "{with: %s, as: %s, type: %s%s%s}"
        .formatted(
            with.name(), alias, type, on == null ? "" : ", on: " + Draft.quoted(on.spec()), more);
  }

  private Optional<Term> equality() {
    return dice.any(
            view.columns(),
            column ->
                isComparable(column)
                    && right.stream().anyMatch(other -> other.type() == column.type()))
        .map(
            column ->
                Term.condition(
                    dice.chance(90) ? "#0 = #1" : "(#0 IS NOT DISTINCT FROM #1)",
                    column.term(),
                    dice.any(right, other -> other.name().equals(column.name()))
                        .filter(other -> other.type() == column.type() && dice.chance(60))
                        .map(Column::term)
                        .orElseGet(() -> comparable(right).of(column.type()))));
  }

  private Term narrowed(Term on) {
    return dice.chance(30) ? on.and(residue()) : on;
  }

  private Term residue() {
    return comparable(both()).condition();
  }

  /** Comparing the times of two sides could make an interval join of any other. */
  private Terms comparable(List<Column> columns) {
    List<Column> timeless = columns.stream().filter(Joins::isComparable).toList();
    return new Terms(dice, timeless.isEmpty() ? columns : timeless);
  }

  private static boolean isComparable(Column column) {
    return column.isScalar() && column.type() != Type.TIMESTAMP && column.type() != Type.INSTANT;
  }

  private Term equal(String name) {
    return Term.condition("#0 = #1", named(view.columns(), name), named(right, name));
  }

  private void keepClocks(List<Term> times) {
    view.show(
        view.columns().stream()
            .map(
                column ->
                    column.with(
                        times.contains(column.term()) ? Column.Clock.PUNCTUAL : Column.Clock.NONE))
            .toList());
  }

  private List<Column> both() {
    return Stream.concat(view.columns().stream(), right.stream()).toList();
  }

  private String renamed(String table) {
    return right.stream()
        .map(column -> column.name() + " AS " + column.sql())
        .collect(joining(", ", "SELECT ", " FROM " + table));
  }

  private static Term named(List<Column> columns, String name) {
    return columns.stream()
        .filter(column -> column.name().equals(name))
        .findFirst()
        .orElseThrow()
        .term();
  }

  private static String shifted(int seconds) {
    return "#0 %s INTERVAL '%d' SECOND".formatted(seconds < 0 ? "-" : "+", Math.abs(seconds));
  }
}
