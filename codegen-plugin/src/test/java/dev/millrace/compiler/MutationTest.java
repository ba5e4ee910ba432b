package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.millrace.compiler.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Give {@code -Dmillrace.mutants=FROM-TO} for other seeds. */
class MutationTest {
  private static final Fixture SHOP = Fixture.read(Fixture.FOLDER.resolve("shop.txt"));

  /** What the JVM says of a fault in the compiler or in Flink, which tells a user nothing. */
  private static final String CRASH =
      "(?s).*(Exception|Error\\b|Cannot invoke|No value present|out of bounds|cannot be cast|gives no reason|\\tat ).*";

  static IntStream seeds() {
    String[] range = System.getProperty("millrace.mutants", "1-120").split("-", -1);
    return IntStream.rangeClosed(Integer.parseInt(range[0]), Integer.parseInt(range[1]));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aMutantGivesALocatedProblemOrCompilesAndPlans(int seed, @TempDir Path folder)
      throws IOException {
    Random random = new Random(seed * 0x9E3779B97F4A7C15L);
    List<Fixture> fixtures = Fixture.in("language");
    Fixture fixture = fixtures.get(random.nextInt(fixtures.size()));
    String valid = fixture.get("job.yaml");
    String mutant =
        new Mutations(random).of(valid)
            + (valid.contains("mode:") || random.nextBoolean() ? "" : "mode: streaming\n");
    Map<String, String> files = new HashMap<>(SHOP.files());
    files.putAll(fixture.files());
    files.put("job.yaml", mutant);

    Build build = Build.of(folder, files);

    for (Problem problem : build.problems()) {
      assertThat(problem.message() + problem.hint())
          .as("%s%n%s", mutant, build.report())
          .doesNotMatch(CRASH);
      assertThat(problem.location().end())
          .isBetween(problem.location().start(), problem.location().file().text().length());
      assertThat(problem.render()).startsWith("pipelines/");
    }
    if (!build.hasErrors()) {
      Run run = new Run(build.compiled()).param("data", folder);
      fixture
          .get("given")
          .lines()
          .map(line -> line.split("=", 2))
          .forEach(given -> run.param(given[0], given[1]));
      assertThatCode(run::explain).as(mutant).doesNotThrowAnyException();
    }
  }
}
