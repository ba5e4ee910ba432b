package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fixture under {@code imported-queries} has statements over the shop's tables, beside the
 * views that they become. Those give the rows that stock Flink gives for the statements.
 */
class ImportQueriesTest {
  private static final Fixture SHOP = Fixture.read(Fixture.FOLDER.resolve("shop.txt"));
  private static final Fixture TABLES = Fixture.read(Fixture.FOLDER.resolve("shop-in-sql.txt"));

  @TempDir Path folder;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("imported-queries");
  }

  /** The shop's tables, over files that this writes. */
  static String tables(Path folder) throws IOException {
    for (Map.Entry<String, String> file : SHOP.files().entrySet()) {
      if (file.getKey().endsWith(".csv")) {
        Files.writeString(folder.resolve(file.getKey()), file.getValue().split("\n", 2)[1]);
      }
    }
    Files.writeString(folder.resolve("baskets.json"), TABLES.get("baskets.json"));
    return TABLES.get("tables.sql").replace("${data}", folder.toString());
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void theViewsGiveTheRowsOfTheStatements(Fixture fixture) throws IOException {
    String tables = tables(folder);
    String script = tables + fixture.get("job.sql").replace("${data}", folder.toString());
    for (Map.Entry<String, String> file : fixture.files().entrySet()) {
      Files.writeString(folder.resolve(file.getKey()), file.getValue());
    }

    Imported imported = Imported.ofScript(folder, script).succeeded();

    String spec = imported.spec();
    String said =
        imported.problems().stream()
            .filter(problem -> problem.location().file().path().endsWith(".sql"))
            .filter(problem -> problem.location().line() > tables.lines().count())
            .map(
                problem ->
                    "%d: %s: %s\n"
                        .formatted(
                            problem.location().line() - tables.lines().count(),
                            problem.kind().id(),
                            problem.message()))
            .collect(joining());
    fixture.expect(
        "views|said", Map.of("views", spec.substring(spec.indexOf("\nviews:") + 1), "said", said));
    List<String> expected = Run.graph(StockJob.of(script).graph(), printed -> false).rows();
    assertThat(new Run(imported.pipeline()).finish().rows()).containsExactlyElementsOf(expected);
    assertThat(expected.stream().map(row -> row.split("> ", 2)[0]).distinct())
        .as("the sinks that have rows")
        .hasSize(spec.split("connector: print", -1).length - 1);
  }
}
