package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code -Dmillrace.update} writes is read back as the same rows, whatever they hold. */
class UpdatingTest {
  private static final String SPEC =
      """
      millrace: 1
      sources:
        rows:
          connector: filesystem
          format: json
          options: {path: nowhere}
          columns:
            "text: a #1": STRING
            parts: ARRAY<MAP<STRING, ROW<text STRING, number DOUBLE>>>
            at: TIMESTAMP_LTZ(9)
            any: VARIANT
      sinks:
        out: {from: rows, connector: print}
      """;

  private static final List<String> PIECES =
      List.of(
          "a", "null", "~", "7", "-", "true", " ", ",", ": ", ":", ":1", " #", "'", "\"", "\\",
          "\n", "\r", "\t", "{", "]", "(", "*", "&", "!", "<<", "$", "李", "😀", "\u00a0", "\u2028",
          "\u0085", "\u0001", "ARRAY<", "1e3", "@");

  private final Random random = new Random(11);

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void anyRowsAreWrittenSoThatTheTestPasses(String lineEnd, @TempDir Path folder) throws Exception {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (int row = 0; row < 300; row++) {
      rows.add(
          Map.of(
              "text: a #1", text(),
              "parts",
                  List.of(
                      Map.of(
                          text(), Map.of("text", text(), "number", random.nextGaussian() * 1e9))),
              "at",
                  Instant.ofEpochSecond(random.nextInt(), random.nextInt(1_000_000_000)).toString(),
              "any", random.nextBoolean() ? text() : List.of(random.nextInt(), text(), true)));
    }
    String mark = lineEnd.length() > 1 ? "\uFEFF" : "";
    String tests =
        """
        # First.
        tests:
          as a block:
            given: [rows: rows.json]
            expect:
              out:
                rows: [] # Beside.
          in braces: {given: [rows: rows.json], expect: {out: {changes: []}}}
        # Last.
        """;
    Tested project =
        new Tested(
            folder,
            Map.of(
                "job.yaml",
                SPEC,
                "rows.json",
                new ObjectMapper().writeValueAsString(rows),
                "job.test.yaml",
                mark + tests.replace("\n", lineEnd)));

    assertThat(project.update()).isEmpty();

    String updated = Files.readString(project.file("job.test.yaml"));
    assertThat(updated)
        .startsWith(mark + "# First." + lineEnd)
        .contains("# Beside.")
        .endsWith("# Last." + lineEnd);
    assertThat(updated.split(lineEnd))
        .hasSizeGreaterThan(600)
        .noneMatch(line -> line.contains("\n"));
    assertThat(project.failures()).isEmpty();
  }

  private String text() {
    return random
        .ints(random.nextInt(4), 0, PIECES.size())
        .mapToObj(PIECES::get)
        .collect(joining());
  }
}
