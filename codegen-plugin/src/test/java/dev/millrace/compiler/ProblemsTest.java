package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fixture under {@code problems} is a project beside all that its build must report. */
class ProblemsTest {
  private static final Fixture SHOP = Fixture.read(Fixture.FOLDER.resolve("shop.txt"));

  static List<Fixture> fixtures() throws IOException {
    return Fixture.in("problems");
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void reportsTheseProblems(Fixture fixture, @TempDir Path folder) {
    Map<String, String> files = new HashMap<>(SHOP.files());
    files.putAll(fixture.files());

    Build build = Build.of(folder, files);

    assertThat(build.problems()).isNotEmpty();
    fixture.expect("problems", build.report());
  }
}
