package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The spec that is imported from a TPC-DS query prints what its script does on stock Flink. */
class TpcdsImportTest {
  private static final Path QUERIES = Example.ROOT.resolve("benchmarks/src/main/queries/tpcds");

  @TempDir static Path data;

  @BeforeAll
  static void generate() throws IOException {
    TpcdsTables.writeTo(data);
  }

  static List<String> queries() throws IOException {
    try (Stream<Path> files = Files.list(QUERIES)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(
              name ->
                  name.matches("(" + System.getProperty("millrace.fixtures", "q.*") + ")\\.sql"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("queries")
  void printsTheRowsOfItsScriptInOrder(String query, @TempDir Path folder) throws IOException {
    String script =
        (Files.readString(QUERIES.resolve("_tables.sql"))
                + Files.readString(QUERIES.resolve(query)))
            .replace("${data}", data.toString())
            // So small a table of reasons has only its first rows.
            .replace("reason 28", "Package was damaged");
    List<String> expected = Run.graph(StockJob.of(script).graph(), printed -> false).changes();
    Imported imported = Imported.of(folder, Files.writeString(folder.resolve(query), script));

    assertThat(new Run(imported.pipeline()).finish().changes())
        .isNotEmpty()
        .containsExactlyElementsOf(expected);
  }
}
