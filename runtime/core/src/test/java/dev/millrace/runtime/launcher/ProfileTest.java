package dev.millrace.runtime.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.launcher.local.StopRequest;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code job run --profile}. A slow step sleeps, so a busy machine cannot hide it. */
class ProfileTest {
  @TempDir Path state;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theSlowStepStandsOutAmongThoseThatShareItsTask(boolean isStreaming) {
    TestPipeline pipeline =
        (isStreaming ? TestPipeline.streaming("sums", 1 << 30) : TestPipeline.batch("sums"))
            .printing("few", "SELECT n FROM numbers WHERE n <= 3")
            .printing(
                "total",
                "SELECT MOD(trouble(n, 'slow'), 2) AS odd, COUNT(*) AS n FROM numbers WHERE n > 10 GROUP BY MOD(trouble(n, 'slow'), 2)");
    List<String> plan = new JobCall(pipeline).run("explain", "sums").exits(0).out();

    JobCall call =
        new JobCall(pipeline)
            .run("run", "sums", "--profile", "--param", "last=60", "--state-dir", state)
            .exits(0);

    assertThat(call.err().lines().filter(line -> !line.contains("=> ")))
        .startsWith(plan.toArray(String[]::new));
    assertThat(measureOf("Read numbers", call)).startsWith("60 rows out");
    assertThat(measureOf("where: n <= 3", call)).startsWith("3 rows out");
    assertThat(measureOf("Write few", call)).startsWith("3 rows in");
    assertThat(measureOf("Write total", call)).startsWith(isStreaming ? "98 rows in" : "2 rows in");
    assertThat(measureOf("where: n > 10", call))
        .matches("50 rows out, busy [\\d.]+ s \\((100|[6-9]\\d)%\\) #+");
    assertThat(call.err())
        .containsPattern("the most went to:\n +\\d+%  step \\d+, Filter rows and");
    assertThat(call.out()).contains("few> +I[3]").anyMatch(line -> line.endsWith("[1, 25]"));
  }

  @Test
  void aTaskThatHasEndedIsNotChargedWhileItAwaitsACheckpoint() {
    TestPipeline pipeline =
        TestPipeline.streaming("sums", 1 << 30)
            .printing(
                "all",
                "SELECT trouble(n, 'slow') AS n FROM (SELECT n FROM numbers UNION ALL SELECT * FROM (VALUES (7), (8)))");

    JobCall call =
        new JobCall(pipeline)
            .run(
                "run",
                "sums",
                "--profile",
                "--param",
                "last=60",
                "--state-dir",
                state,
                "-Dexecution.checkpointing.interval=1d")
            .exits(0);

    assertThat(call.err())
        .containsPattern("the most went to:\n +(100|[7-9]\\d)%  step \\d+, Compute");
  }

  @Test
  void aStepThatEmitsAtTheEndIsNotChargedForTheSlowOneAfterIt() {
    TestPipeline pipeline =
        TestPipeline.batch("sums")
            .printing(
                "total",
                "SELECT trouble(c, 'slow') AS c FROM (SELECT n, COUNT(*) AS c FROM numbers GROUP BY n)");

    JobCall call =
        new JobCall(pipeline).run("run", "sums", "--profile", "--param", "last=50").exits(0);

    assertThat(call.err())
        .containsPattern("the most went to:\n +(100|[6-9]\\d)%  step \\d+, Compute 1 column");
  }

  @Test
  void theSinksOfASharedStepWriteAllTheirRows() {
    String slow = "SELECT trouble(n, 'slow') AS n FROM numbers";
    TestPipeline pipeline =
        TestPipeline.batch("sums")
            .writing(
                "files",
                slow,
                arguments ->
                    Endpoint.of("filesystem").format("csv").option("path", state.toString()))
            .printing("lines", slow);

    JobCall call =
        new JobCall(pipeline).run("run", "sums", "--profile", "--parallelism", "2").exits(0);

    assertThat(measureOf("Write files", call)).startsWith("10 rows in");
    assertThat(measureOf("Write lines", call)).startsWith("10 rows in");
    assertThat(call.out()).hasSize(10);
    assertThat(state).isDirectoryContaining("glob:**.csv");
  }

  @Test
  void aStreamIsProfiledWhenItIsStoppedAndResumesWithOrWithout() {
    JobCall first = stopped();
    JobCall second = stopped("--profile");
    JobCall third = stopped();

    assertThat(measureOf("Write total", second)).startsWith(second.out().size() + " rows in");
    assertThat(second.err()).startsWith("Resuming ").contains("with a savepoint;");
    assertThat(third.err()).startsWith("Resuming ").doesNotContain("=> ");
    assertThat(second.out()).startsWith(last(first).replace("+U", "-U"));
    assertThat(third.out()).startsWith(last(second).replace("+U", "-U"));
  }

  /** Part of this job has finished by the time that it is stopped. */
  private JobCall stopped(String... options) {
    TestPipeline pipeline =
        TestPipeline.streaming("sums", 40)
            .printing("ended", "SELECT n FROM (VALUES (1), (2)) AS t (n) WHERE RAND() > 2")
            .printing("total", "SELECT SUM(n + 1) AS n FROM numbers");
    Stream<Object> common =
        Stream.of("run", "sums", "--state-dir", state, "--param", "last=100000");
    return new JobCall(pipeline)
        .start(Stream.concat(common, Stream.of(options)).toArray())
        .await(call -> call.out().size() > 40)
        .stop(StopRequest.ORDERLY)
        .exits(0);
  }

  private static String last(JobCall call) {
    return call.out().get(call.out().size() - 1);
  }

  /** What the step with these words did. */
  private static String measureOf(String words, JobCall call) {
    return call.err()
        .lines()
        .dropWhile(line -> !line.contains(words))
        .filter(line -> line.contains("=> "))
        .findFirst()
        .orElseThrow(() -> new AssertionError(call.err()))
        .replaceFirst(" *=> ", "");
  }
}
