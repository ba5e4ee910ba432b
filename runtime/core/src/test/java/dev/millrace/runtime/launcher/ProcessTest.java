package dev.millrace.runtime.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a process of its own can show: signals, the locale, and logging. */
@DisabledOnOs(OS.WINDOWS)
class ProcessTest {
  @TempDir Path folder;
  private Process process;

  /** Stands in for a generated class. */
  static final class Counting {
    private Counting() {}

    public static void main(String[] options) {
      Launcher.run(
          TestPipeline.streaming("counting", 20)
              .printing(
                  "count",
                  "SELECT '苹果' AS fruit, COUNT(trouble(n, IF(n = 1, 'notice', ''))) AS n FROM numbers"),
          options);
    }
  }

  @AfterEach
  void endTheProcess() {
    process.destroyForcibly().onExit().join();
  }

  @Test
  void resumesAfterBeingKilledAndSavesWhenTerminated() throws Exception {
    start();
    Waiting.until(() -> !lines("out").isEmpty() || !process.isAlive());
    // The next one may have begun before that row.
    long withoutRows = Checkpoints.newestIn(folder) + 1;
    Waiting.until(() -> Checkpoints.newestIn(folder) > withoutRows || !process.isAlive());
    process.destroyForcibly().waitFor();

    assertThat(lines("err")).containsExactly("skipped a title line");
    assertThat(lines("out")).startsWith("count> +I[苹果, 1]");

    start();
    Waiting.until(() -> !lines("out").isEmpty() || !process.isAlive());
    process.destroy();

    assertThat(process.waitFor()).isZero();
    assertThat(lines("out").get(0)).startsWith("count> -U[苹果, ");
    assertThat(lines("err"))
        .satisfiesExactly(
            line -> assertThat(line).startsWith("Resuming counting from ").contains("/chk-"),
            line -> assertThat(line).startsWith("Stopping with a savepoint"),
            line -> assertThat(line).endsWith("with a savepoint; the next run resumes from it"),
            line -> assertThat(line).endsWith(" in from numbers"),
            line -> assertThat(line).endsWith(" out to count"));
    assertThat(folder.resolve(".millrace/counting/job.properties")).exists();
  }

  private void start() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                Counting.class.getName(),
                "--param=last=100000")
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("out").toFile())
            .redirectError(folder.resolve("err").toFile());
    builder.environment().put("LC_ALL", "C");
    builder.environment().remove("JAVA_TOOL_OPTIONS");
    process = builder.start();
  }

  private List<String> lines(String file) {
    try {
      return new String(Files.readAllBytes(folder.resolve(file)), UTF_8).lines().toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
