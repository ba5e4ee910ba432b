package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.problem.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fixture under {@code imported-scripts} is a whole script, beside its spec, if it gets one,
 * and all that the import reports.
 */
class ImportScriptsTest {
  @TempDir Path folder;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("imported-scripts");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void givesThisSpecAndTheseProblems(Fixture fixture) {
    Imported imported = Imported.ofScript(folder, fixture.get("job.sql"));

    // What the build says of the new spec depends on the class path, and its notes are not the
    // import's.
    String report =
        imported.problems().stream()
            .filter(problem -> isInScript(problem) || problem.isError())
            .map(problem -> (isInScript(problem) ? problem : problem.hint("")).render() + "\n")
            .collect(joining());
    Map<String, String> found = new HashMap<>(Map.of("problems", report));
    if (!imported.result().written().isEmpty()) {
      found.put("spec", imported.spec());
    }
    fixture.expect("spec|problems", found);
    assertThat(found.values())
        .as("the fixtures' passwords")
        .noneMatch(text -> text.contains("hunter"));
  }

  private static boolean isInScript(Problem problem) {
    return problem.location().file().path().endsWith(".sql");
  }
}
