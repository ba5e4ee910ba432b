package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.random.RandomSpec;
import dev.millrace.runtime.explain.Numbering;
import dev.millrace.runtime.explain.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The words of {@code job explain}. The fixtures here have the steps that those of the language and
 * the Nexmark queries lack; those are held to {@link PlainWords} where they are run.
 */
class ExplainTest {
  private static final Fixture SHOP = Fixture.read(Fixture.FOLDER.resolve("shop.txt"));
  private static final String SECRET = "a--b'c;d\"e";
  private static final String PRINTED = "sinks:\n  out: {from: shown, connector: print}\n";

  @TempDir Path folder;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("explain");
  }

  static LongStream seeds() {
    return Trial.seeds(1);
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aSpecHasThisPlan(Fixture fixture) {
    Numbering numbering = run(build(folder, fixture.get("job.yaml"))).numbering();
    String text = numbering.explanation().text();

    fixture.expect("plan", text);
    PlainWords.check(numbering);
    assertThat(numbering.explanation().toString()).doesNotContain(SECRET, "a--b");
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void randomSpecsGetPlainWords(long seed) {
    for (String mode : List.of("batch", "streaming")) {
      RandomSpec spec = RandomSpec.overTables(seed, 10);
      Path own = folder.resolve(mode);
      PlainWords.check(
          new Run(Build.of(own, spec.files("mode: " + mode)).interpreted())
              .param("data", own)
              .numbering());
    }
  }

  @Test
  void aCommentMovesTheLinesAndChangesNoJava() {
    String spec =
        "millrace: 1\ninclude: _shop.yaml\nviews:\n  shown:\n    from: customers\n    where: id > 1\n"
            + PRINTED;
    Build plain = build(folder.resolve("plain"), spec);
    Build commented = build(folder.resolve("commented"), "# Two\n# lines\n" + spec);

    assertThat(commented.java()).isEqualTo(plain.java());
    assertThat(Stream.of(plain, commented))
        .map(build -> new Run(build.compiled()).param("data", folder).numbering().explanation())
        .map(plan -> plan.step(2).place())
        .containsExactly(
            new Step.Place("pipelines/job.yaml", 6), new Step.Place("pipelines/job.yaml", 8));
  }

  @Test
  void textInAnExpressionStaysText() {
    List<String> pieces =
        List.of(
            "(",
            ")",
            "[",
            "]",
            ", ",
            " AS ",
            " AND ",
            "$f0",
            "null:",
            "checked_add(",
            "'x",
            "苹",
            "\\",
            "$1",
            "\u001b");
    Random random = new Random(1);
    List<String> texts =
        Stream.generate(
                () ->
                    random
                        .ints(4, 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining()))
            .limit(40)
            .toList();
    String items =
        IntStream.range(0, texts.size())
            .mapToObj(
                index ->
                    "      - c%d: \"CONCAT(name, '%s')\"\n"
                        .formatted(
                            index,
                            texts
                                .get(index)
                                .replace("'", "''")
                                .replace("\\", "\\\\")
                                .replace("\u001b", "\\e")))
            .collect(Collectors.joining());
    String spec =
        "millrace: 1\ninclude: _shop.yaml\nviews:\n  shown:\n    from: customers\n    select:\n";

    Step step = run(build(folder, spec + items + PRINTED)).numbering().explanation().step(2);

    assertThat(step.details())
        .isEqualTo(
            IntStream.range(0, texts.size())
                .mapToObj(
                    index ->
                        "c%d = CONCAT(name, '%s')"
                            .formatted(index, texts.get(index).replace("\u001b", "\\u001b")))
                .toList());
  }

  private static Build build(Path folder, String spec) {
    Map<String, String> files = new HashMap<>(SHOP.files());
    files.put("job.yaml", spec);
    return Build.of(folder, files);
  }

  private Run run(Build build) {
    return new Run(build.interpreted()).param("data", folder).param("password", SECRET);
  }
}
