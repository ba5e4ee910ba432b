package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Draws calls of aggregate functions, and the {@code group-by} and {@code aggregate} keys. */
final class Aggregates {
  private Aggregates() {}

  /** Groups a view by these keys, within its windows if {@code bounds} has any. */
  static void group(Draft view, List<Column> bounds, Items keys) {
    Items results = keys.following();
    for (int left = view.dice.between(1, 4); left > 0; left--) {
      // On a stream, Flink has no SUM or AVG of distinct values in a hop window.
      results.add(
          Stream.generate(() -> call(view.dice, view.terms()))
              .filter(call -> !view.hops() || !call.spec().matches("(SUM|AVG)\\(DISTINCT .*"))
              .findFirst()
              .orElseThrow());
    }
    if (!keys.isEmpty()) {
      view.set("group-by", keys.yamlList());
    }
    view.set("aggregate", results.yamlMap());
    List<String> groups =
        Stream.concat(bounds.stream().map(Column::sql), keys.sql().stream()).toList();
    view.query(
        "SELECT %s FROM (%s)%s"
            .formatted(
                Stream.concat(groups.stream(), results.sql().stream()).collect(joining(", ")),
                view.sql(),
                groups.isEmpty()
                    ? ""
                    : IntStream.rangeClosed(1, groups.size())
                        .mapToObj(Integer::toString)
                        .collect(joining(", ", " GROUP BY ", ""))));
    view.show(Stream.concat(keys.columns().stream(), results.columns().stream()).toList());
    view.stopClocks();
    view.show(Stream.concat(bounds.stream(), view.columns().stream()).toList());
  }

  static Items keys(Draft view, int least, int most) {
    Items keys = new Items(view);
    view.dice
        .some(
            view.columns().stream()
                .filter(column -> column.isScalar() && !column.name().startsWith("window_"))
                .toList(),
            least,
            most)
        .forEach(
            column -> {
              if (view.dice.chance(75)) {
                keys.add(column);
              } else {
                keys.add(new Terms(view.dice, List.of(column)).computed());
              }
            });
    return keys;
  }

  static Term call(Dice dice, Terms terms) {
    Term filter = dice.chance(25) ? terms.condition() : null;
    return call(
        dice,
        terms,
        dice.chance(25) ? "DISTINCT " : "",
        filter == null ? "" : " FILTER (WHERE " + filter.spec() + ")",
        filter == null ? "" : " FILTER (WHERE " + filter.sql() + ")");
  }

  /** A call that each language follows with its own {@code FILTER} or {@code OVER}. */
  static Term call(Dice dice, Terms terms, String distinct, String specTail, String sqlTail) {
    String function = dice.oneOf("*", "COUNT", "SUM", "SUM", "AVG", "MIN", "MAX");
    Term operand =
        switch (function) {
          case "SUM" -> terms.of(dice.chance(60) ? Type.WHOLE : Type.DECIMAL);
          case "AVG" -> terms.of(Type.WHOLE);
          default -> terms.key();
        };
    String spec = "(" + distinct + operand.spec() + ")" + specTail;
    String sql = "(" + distinct + operand.sql() + ")" + sqlTail;
    return switch (function) {
      case "*" -> new Term(Type.WHOLE, "COUNT(*)" + specTail, "count(*)" + sqlTail, false);
      case "COUNT" -> new Term(Type.WHOLE, "COUNT" + spec, "count" + sql, false);
      case "AVG" ->
          new Term(
              Type.DOUBLE,
              "AVG" + spec,
              "(CAST(sum" + sql + " AS DOUBLE) / count" + sql + ")",
              false);
      default ->
          new Term(
              operand.type(),
              function + spec,
              "CAST(" + function + sql + " AS " + operand.type().sql + ")",
              false);
    };
  }
}
