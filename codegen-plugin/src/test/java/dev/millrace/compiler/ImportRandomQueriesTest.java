package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Random nested queries, laid out at random, import to keys that give stock Flink's rows. Every
 * query has the whole-number columns a, b and c in some order, so aliases hide columns all the
 * time.
 */
class ImportRandomQueriesTest {
  private static final int QUERIES = 6;
  private static final List<String> COLUMNS = List.of("a", "b", "c");

  @TempDir Path folder;
  private Random random;

  /** {@code -Dmillrace.scripts} sets how many there are. */
  static LongStream seeds() {
    return LongStream.rangeClosed(1, Long.getLong("millrace.scripts", 2));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aRandomScriptKeepsItsRows(long seed) throws IOException {
    random = new Random(seed * 7919);
    String queries =
        Stream.generate(() -> laidOut(query(3)) + ";\n").limit(QUERIES).collect(joining());
    String script =
        "SET 'execution.runtime-mode' = 'batch';\n" + ImportQueriesTest.tables(folder) + queries;

    Imported imported = Imported.ofScript(folder, script).succeeded();

    String both = queries + imported.spec();
    assertThat(imported.spec()).as(queries).doesNotContain("sql:");
    assertThat(new Run(imported.pipeline()).finish().rows())
        .as(both)
        .isNotEmpty()
        .containsExactlyElementsOf(Run.graph(StockJob.of(script).graph(), printed -> false).rows());
  }

  private String query(int depth) {
    if (depth == 0) {
      return one(
          "SELECT id AS a, customer AS b, quantity AS c FROM orders",
          "SELECT customer c, id b, CHAR_LENGTH(product) a FROM orders");
    }
    String input = "(" + query(depth - 1) + ")";
    return switch (random.nextInt(8)) {
      case 0 ->
          "SELECT %s %s FROM %s t WHERE %s"
              .formatted(
                  one("ALL", "DISTINCT"),
                  items(value("t"), value("t"), value("t")),
                  input,
                  condition("t"));
      case 1 -> {
        String key = one(column("t"), "COALESCE(%s, 0)".formatted(column("t")));
        yield "SELECT %s FROM %s t GROUP BY %s HAVING %s > 0"
            .formatted(items(key, aggregate(), key + " + " + aggregate()), input, key, aggregate());
      }
      case 2 ->
          "SELECT %s FROM %s t %s JOIN (%s) u ON t.%s = u.%s"
              .formatted(
                  items("t." + name(), "u." + name(), "t.a - u.b"),
                  input,
                  one("INNER", "LEFT", "RIGHT", "FULL"),
                  query(0),
                  name(),
                  name());
      case 3 ->
          "SELECT %s FROM %s t, (%s) u WHERE t.%s = u.%s AND (t.a > 1 OR u.b > 1)"
              .formatted(
                  items("t." + name(), "u." + name(), "t." + name()),
                  input,
                  query(0),
                  name(),
                  name());
      case 4 ->
          "SELECT %s FROM (SELECT *, ROW_NUMBER() OVER (PARTITION BY %s ORDER BY a %s, b, c) AS n FROM %s t) t WHERE n %s"
              .formatted(
                  items(column("t"), column("t"), one("n", value("t"))),
                  column("t"),
                  one("ASC", "DESC"),
                  input,
                  one("= 1", "<= 2", "< 3"));
      case 5 -> "%s %s (%s)".formatted(input, one("UNION", "UNION ALL"), query(0));
      case 6 ->
          "SELECT * FROM %s t WHERE %s IN (SELECT id FROM orders WHERE id <> %d)"
              .formatted(input, value("t"), random.nextInt(6));
      default ->
          "SELECT %s FROM %s t ORDER BY %s DESC, 1, 2, 3 LIMIT 4"
              .formatted(items(column("t"), value("t"), column("t")), input, name());
    };
  }

  private String items(String... values) {
    int shift = random.nextInt(COLUMNS.size());
    return IntStream.range(0, values.length)
        .mapToObj(
            index ->
                values[index] + one(" AS ", " ") + COLUMNS.get((index + shift) % COLUMNS.size()))
        .collect(joining(", "));
  }

  private String aggregate() {
    return one(
        "COUNT(*)",
        "%s(%s)".formatted(one("MAX", "MIN", "COUNT"), value("t")),
        "COUNT(*) FILTER (WHERE %s)".formatted(condition("t")));
  }

  private String value(String table) {
    String first = column(table);
    String second = column(table);
    return one(
        first,
        "(%s)".formatted(first),
        "(%s + 1) * (%s - 2)".formatted(first, second),
        "%s - (%s - 1)".formatted(first, second),
        "CASE WHEN %s IS NULL THEN 0 ELSE (%s) END".formatted(first, second));
  }

  private String condition(String table) {
    return one(
        "%s IS NOT NULL".formatted(column(table)),
        "NOT (%s = 1 AND %s = 2)".formatted(value(table), column(table)),
        "(%s > 1 OR %s BETWEEN 0 AND 3) AND %s NOT IN (5, 7)"
            .formatted(column(table), value(table), column(table)));
  }

  private String column(String table) {
    return one("%s", "`%s`", table + ".%s").formatted(name());
  }

  private String name() {
    return COLUMNS.get(random.nextInt(COLUMNS.size()));
  }

  private String laidOut(String query) {
    return Stream.of(query.split(" ", -1))
        .map(
            word ->
                word
                    + (random.nextInt(6) > 0
                        ? " "
                        : one("\n", "\t", " -- it's (so\n  ", " /* a; b */ ")))
        .collect(joining());
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
