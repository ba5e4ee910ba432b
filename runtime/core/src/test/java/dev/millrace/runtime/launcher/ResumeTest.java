package dev.millrace.runtime.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.launcher.local.StopRequest;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
  private static final String SUM = "SELECT SUM(trouble(n, 'armed')) AS n FROM numbers";
  private static final String LAST_SUM = "total> +U[20100]";

  @TempDir Path temporary;
  private Path state;

  @BeforeEach
  void useAFolderWhoseNameNeedsCare() {
    state = temporary.resolve("my state 100%");
  }

  @Test
  void aStoppedJobResumesOnlyAsItWasAndThenLeavesNothing() {
    JobCall first = start(SUM).await(call -> call.out().size() > 10);
    assertThat(first.stop(StopRequest.ORDERLY).exits(0).err()).contains("with a savepoint;");

    assertThat(start(SUM.replace("SUM", "MAX")).exits(2).err())
        .contains(
            "cannot be restored",
            "now have: MAX(Trouble(n, 'armed'))",
            "--accept-state-changes",
            "--fresh");
    assertThat(start(SUM + " WHERE n > 5").exits(2).err())
        .contains("changed meaning", "numbers where (n > 5)");

    JobCall second = start(SUM).exits(0);
    assertThat(second.err()).startsWith("Resuming orders from ").contains("savepoint-");
    assertThat(first.out().size() + second.out().size()).isEqualTo(2 * 200 - 1);
    assertThat(second.out()).endsWith(LAST_SUM);
    assertThat(state.resolve("checkpoints")).isEmptyDirectory();
    assertThat(state.resolve("job.properties")).doesNotExist();
  }

  @Test
  void acceptedChangesKeepTheStateThatStillFits() {
    JobCall first =
        start(SUM).await(call -> call.out().size() > 10).stop(StopRequest.ORDERLY).exits(0);

    JobCall second = start(SUM.replace("SUM", "MIN"), "--accept-state-changes").exits(0);

    assertThat(second.err())
        .contains("Resuming", "cannot be restored, and starts again from nothing");
    assertThat(second.out())
        .containsExactly("total> +I[%d]".formatted((first.out().size() + 1) / 2 + 1));
  }

  @Test
  void stateMovesToAnotherParallelismAndFreshDropsIt() {
    String counts = "SELECT MOD(n, 2) AS odd, COUNT(*) AS n FROM numbers GROUP BY MOD(n, 2)";
    start(counts).await(call -> call.out().size() > 10).stop(StopRequest.ORDERLY).exits(0);

    JobCall wider = start(counts, "--parallelism", "2").await(call -> !call.out().isEmpty());
    assertThat(wider.stop(StopRequest.ORDERLY).exits(0).out().get(0)).startsWith("total> -U[");

    JobCall fresh = start(SUM, "--fresh").await(call -> !call.out().isEmpty());
    assertThat(start(SUM).exits(2).err()).contains("another run is using the state folder");
    assertThat(fresh.stop(StopRequest.AT_ONCE).exits(1).out()).startsWith("total> +I[1]");
    assertThat(fresh.err()).doesNotContain("Resuming").contains("without a savepoint");
  }

  @Test
  void aFailureAfterTheJobHasRunIsRetriedAndLosesNothing() {
    JobCall call = start(SUM).await(running -> running.out().size() > 10 && hasCheckpoint());
    Trouble.ARMED.set(new UncheckedIOException(new ConnectException("db:5432 refused")));

    assertThat(call.exits(0).out()).endsWith(LAST_SUM);
    assertThat(call.err())
        .contains("will be retried: ConnectException: db:5432 refused", "after 1 restart.");
  }

  @Test
  void aFailureAtTheStartIsNotRetried() {
    JobCall call =
        start(
            "SELECT trouble(n, 'bug') AS n FROM numbers", "-Dexecution.checkpointing.interval=1d");

    assertThat(call.exits(1).err().lines())
        .hasSize(2)
        .startsWith("error: IllegalStateException: cannot take 1");
  }

  private JobCall start(String query, String... options) {
    Stream<Object> common =
        Stream.of("run", "orders", "--state-dir", state, "--log", temporary.resolve("job.log"));
    return new JobCall(TestPipeline.streaming("orders", 40).printing("total", query))
        .withVariable("MILLRACE_LAST", "200")
        .start(Stream.concat(common, Stream.of(options)).toArray());
  }

  private boolean hasCheckpoint() {
    return Checkpoints.existIn(state);
  }
}
