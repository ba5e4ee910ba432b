package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each fixture under {@code tests} is a project with a test file, all of whose tests pass unless it
 * has one of these sections:
 *
 * <ul>
 *   <li>{@code problems}: all that the build reports
 *   <li>{@code failures}: the name and the message of each test that fails
 *   <li>{@code updated}: the test file after {@code -Dmillrace.update}
 * </ul>
 */
class YamlTestsTest {
  private static final String TEST_FILE = "job.test.yaml";

  @TempDir Path folder;

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("tests");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void givesWhatTheFixtureShows(Fixture fixture) throws Exception {
    Tested project = new Tested(folder, fixture.files());
    if (fixture.sections().containsKey("problems")) {
      fixture.expect("problems", project.report());
      return;
    }
    if (fixture.sections().containsKey("updated")) {
      String refused = project.update();
      fixture.expect("failures", refused);
      fixture.expect("updated", Files.readString(project.file(TEST_FILE)));
      assertThat(names(project.failures())).isEqualTo(names(refused));
    } else if (fixture.sections().containsKey("failures")) {
      String failures = project.failures();
      fixture.expect("failures", failures);
      assertThat(names(failures)).containsExactlyElementsOf(project.tests().keySet());
    } else {
      assertThat(project.failures()).isEmpty();
    }
  }

  private static List<String> names(String failures) {
    return failures
        .lines()
        .filter(line -> line.startsWith("# "))
        .map(line -> line.substring(2))
        .toList();
  }

  /** {@code -Dmillrace.repeats=200} is the full trial. */
  @Test
  void twoSourcesAWatermarkAndARestartGiveTheSameResultEachTime() throws Exception {
    Fixture fixture = Fixture.read(Fixture.FOLDER.resolve("tests/two-sources.txt"));
    Collection<Executable> tests = new Tested(folder, fixture.files()).tests().values();

    for (int run = 1; run <= Integer.getInteger("millrace.repeats", 5); run++) {
      Assertions.assertAll("run " + run, tests);
    }
  }
}
