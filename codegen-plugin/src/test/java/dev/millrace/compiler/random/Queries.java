package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws {@code sql} views, which say what the other keys cannot. */
final class Queries {
  private final Draft view;
  private final Dice dice;
  private final Relation outer;
  private final Relation inner;
  private final List<Column> scope;
  private final Terms outerTerms;
  private final Terms innerTerms;

  private Queries(Catalog catalog, Predicate<Relation> readable) {
    view = new Draft(catalog);
    dice = catalog.dice;
    outer = catalog.any(readable);
    inner = catalog.any(readable);
    scope = qualified(outer, "x");
    outerTerms = new Terms(dice, scope);
    innerTerms = new Terms(dice, qualified(inner, "y"));
    view.reads(outer);
    view.show(scope);
  }

  static void add(Catalog catalog) {
    if (catalog.dice.chance(15)) {
      // Flink refuses some of these if a window or an unnest comes before or after them.
      Queries correlated = new Queries(catalog, relation -> relation.inputs().isEmpty());
      correlated.subquery(
          "NOT EXISTS (SELECT 1 %s AND #1 = #0)", "2 > (SELECT COUNT(*) %s AND #1 = #0)");
      catalog.addUnread(correlated.view);
      return;
    }
    Queries queries = new Queries(catalog, unused -> true);
    switch (catalog.dice.oneOf("subquery", "sets", "rollup", "ranked")) {
      case "subquery" ->
          queries.subquery(
              "#0 IN (SELECT #1 %s)", "#0 NOT IN (SELECT #1 %s)", "#0 < (SELECT MAX(#1) %s)");
      case "sets" -> queries.sets();
      case "rollup" -> queries.rollup();
      default -> queries.ranked();
    }
    catalog.add(queries.view);
  }

  /**
   * Filters by one of these forms, in which {@code #0} is of the outer row and {@code #1} of the
   * inner.
   */
  private void subquery(String... forms) {
    view.reads(inner);
    Term value = outerTerms.scalar().term();
    Term condition =
        Term.condition(
            dice.oneOf(forms).replace("%s", "FROM " + inner.name() + " y WHERE #2"),
            value,
            innerTerms.of(value.type()),
            innerTerms.condition());
    List<Term> values = values();
    finish(values, "SELECT #0 FROM " + outer.name() + " x WHERE #1", select(values), condition);
  }

  private void sets() {
    view.reads(inner);
    List<Term> values = values();
    finish(
        values,
        "SELECT #0 FROM %s x %s SELECT #1 FROM %s y"
            .formatted(
                outer.name(),
                dice.oneOf(
                    "UNION", "UNION ALL", "INTERSECT", "INTERSECT ALL", "EXCEPT", "EXCEPT ALL"),
                inner.name()),
        select(values),
        select(values.stream().map(value -> innerTerms.of(value.type())).toList()));
  }

  private void rollup() {
    List<Term> keys = dice.some(scope, 1, 2).stream().map(Column::term).toList();
    List<Term> values = new ArrayList<>(keys);
    values.add(Aggregates.call(dice, outerTerms));
    finish(
        values,
        "SELECT #0 FROM %s x GROUP BY %s (%s)"
            .formatted(
                outer.name(),
                dice.oneOf("ROLLUP", "CUBE"),
                keys.stream().map(Term::sql).collect(joining(", "))),
        select(values));
  }

  private void ranked() {
    view.query(
        outer.columns().stream()
            .filter(Column::isScalar)
            .map(Column::name)
            .collect(joining(", ", "SELECT ", " FROM " + outer.name())));
    view.show(outer.columns().stream().filter(Column::isScalar).toList());
    List<Term> per = Ranks.keys(view, 0, 1);
    Ranks.Order order = Ranks.order(view, per);
    List<Term> values = dice.some(view.columns(), 1, 3).stream().map(Column::term).toList();
    finish(
        values,
        "WITH ranked AS (SELECT *, ROW_NUMBER() OVER (#1) AS place FROM %s) SELECT #0 FROM ranked WHERE place %s"
            .formatted(outer.name(), dice.oneOf("= 1", "<= 2", "< 4")),
        select(values),
        clause(
            Ranks.partition(per, Term::spec) + "ORDER BY " + String.join(", ", order.spec()),
            Ranks.partition(per, Term::sql) + "ORDER BY " + order.sql()));
  }

  private List<Term> values() {
    return Stream.generate(outerTerms::key).limit(dice.between(1, 3)).toList();
  }

  private static Term select(List<Term> values) {
    Function<Function<Term, String>, String> list =
        text ->
            IntStream.range(0, values.size())
                .mapToObj(index -> text.apply(values.get(index)) + " AS q" + index)
                .collect(joining(", "));
    return clause(list.apply(Term::spec), list.apply(Term::sql));
  }

  private static Term clause(String spec, String sql) {
    return new Term(Type.BOOLEAN, spec, sql, false);
  }

  private void finish(List<Term> values, String query, Term... clauses) {
    Term whole = Term.condition(query, clauses);
    view.set("sql", Draft.quoted(whole.spec()));
    view.query(whole.sql());
    view.show(
        IntStream.range(0, values.size())
            .mapToObj(index -> Column.of("q" + index, values.get(index).type()))
            .toList());
  }

  private static List<Column> qualified(Relation relation, String alias) {
    return relation.columns().stream()
        .filter(Column::isScalar)
        .map(column -> column.calledBy(alias + "." + column.name(), alias + "." + column.name()))
        .toList();
  }
}
