package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Specs as people save, move and inflate them. */
class SpecFilesTest {
  private static final String SPEC =
      """
      millrace: 1
      description: |
        Two lines
        of text, 苹果.
      sources:
        numbers: &numbers
          connector: datagen
          options: {number-of-rows: 2, fields.n.kind: sequence, fields.n.start: 1, fields.n.end: 2}
          columns: {n: INT}
        again: {<<: *numbers}
      views:
        labelled:
          sql: |
            SELECT n, 'a
            b' AS label, '苹果' AS fruit FROM again
      sinks:
        out: {from: labelled, connector: blackhole}
      """;

  @TempDir Path folder;

  static Stream<Arguments> savedOtherwise() {
    return Stream.of(
        arguments("job.yaml", SPEC.replace("\n", "\r\n")),
        arguments("job.yaml", SPEC.replace("\n", "\r")),
        arguments("job.yaml", "\uFEFF" + SPEC),
        arguments(
            "job.yaml",
            "# A comment\n---\n" + SPEC.replace("datagen", "datagen   ").stripTrailing()),
        arguments("job.yml", SPEC));
  }

  @ParameterizedTest
  @MethodSource("savedOtherwise")
  void aSpecSavedOtherwiseGivesTheSameJava(String name, String text) {
    Build clean = Build.of(folder.resolve("clean"), Map.of("job.yaml", SPEC)).succeeded();

    assertThat(Build.of(folder.resolve("other"), Map.of(name, text)).succeeded().java())
        .isEqualTo(clean.java());
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16", "GBK"})
  void anotherEncodingIsNamedAsTheCause(String charset) throws IOException {
    Files.writeString(
        Files.createDirectories(folder.resolve("pipelines")).resolve("job.yaml"),
        SPEC,
        Charset.forName(charset));

    assertThat(Build.of(folder, Map.of()).report()).contains("not UTF-8", "[unreadable-file]");
  }

  @Test
  void aProjectThatIsNotUtf8GetsAsciiJava() {
    Build build = Build.of(folder, Map.of("job.yaml", SPEC), false);

    assertThat(build.java().values()).allMatch(java -> java.chars().allMatch(unit -> unit < 128));
    assertThat(build.compiled().info().description()).isEqualTo("Two lines\nof text, 苹果.");
  }

  @Test
  void aRenamedSpecLosesItsClassesAndOthersAreNotTouched() throws IOException {
    Build.of(folder, Map.of("one.yaml", SPEC, "two.yaml", SPEC)).succeeded();
    Path kept = folder.resolve("generated/example/one/Labelled.java");
    Files.setLastModifiedTime(kept, FileTime.fromMillis(0));
    Files.move(folder.resolve("pipelines/two.yaml"), folder.resolve("pipelines/three.yaml"));

    Build build = Build.of(folder, Map.of());

    assertThat(build.java().keySet())
        .contains("three/ThreePipeline.java")
        .noneMatch(path -> path.startsWith("two"));
    assertThat(folder.resolve("generated/example/two")).doesNotExist();
    assertThat(Files.getLastModifiedTime(kept).toMillis()).isZero();
  }

  @Test
  void fiveHundredColumnsBuildAndRun() {
    String columns =
        IntStream.range(0, 500)
            .mapToObj("      c%d: DECIMAL(9, 2)\n"::formatted)
            .collect(joining());
    String spec =
        """
        millrace: 1
        sources:
          wide:
            connector: filesystem
            format: csv
            options: {path: "%s", csv.header: false}
            checks: {any: c1 > 0}
            on-error: reject
            columns:
        %sviews:
          wider: {from: wide, select: ["*", total: c0 + c499]}
        sinks:
          out: {from: wider, connector: print}
          rejects: {from: rejects, connector: print}
        """
            .formatted(folder.resolve("wide.csv").toUri(), columns);

    Build build = Build.of(folder, Map.of("job.yaml", spec, "wide.csv", "1,".repeat(499) + "2\n"));

    assertThat(new Run(build.compiled()).finish().rows())
        .containsExactly("out> [" + "1.00, ".repeat(499) + "2.00, 3.00]");
  }

  @Test
  void aChainOfAThousandViewsBuildsAndRuns() {
    String views =
        IntStream.rangeClosed(1, 1000)
            .mapToObj(
                view ->
                    "  v%d: {from: v%d, %s}\n"
                        .formatted(
                            view,
                            view - 1,
                            view % 10 == 0 ? "where: n <> -" + view : "select: [n]"))
            .collect(joining());
    String spec =
        """
        millrace: 1
        sources:
          v0: {connector: filesystem, format: csv, options: {path: "%s"}, columns: {n: INT}}
        views:
        %ssinks:
          out: {from: v1000, connector: print}
        """
            .formatted(folder.resolve("n.csv").toUri(), views);

    Build build = Build.of(folder, Map.of("job.yaml", spec, "n.csv", "n\n1\n-500\n"));

    assertThat(build.java()).hasSize(1002);
    assertThat(new Run(build.compiled()).finish().rows()).containsExactly("out> [1]");
  }

  static Stream<Arguments> oversized() {
    String aliases =
        IntStream.range(1, 30)
            .mapToObj(
                level -> "a%d: &a%d [*a%3$d, *a%3$d, *a%3$d]\n".formatted(level, level, level - 1))
            .collect(joining());
    return Stream.of(
        arguments("larger than 8 MiB", SPEC + "#".repeat(8 << 20)),
        arguments("nested more than 100 deep", "millrace: 1\nviews: " + "[".repeat(100_000)),
        arguments("more than a million values", "millrace: 1\na0: &a0 x\n" + aliases),
        arguments(
            "more than 20000 words",
            SPEC.replace("SELECT n,", "SELECT " + "n + ".repeat(10_001) + "n AS n,")),
        arguments("64 KiB", SPEC.replace("苹果' AS", "苹".repeat(30_000) + "' AS")));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("oversized")
  void aSpecPastALimitIsRefused(String message, String spec) {
    Build build = Build.of(folder, Map.of("job.yaml", spec));

    assertThat(build.problems()).hasSize(1);
    assertThat(build.report()).contains(message, "[too-large]").hasSizeLessThan(1000);
  }
}
