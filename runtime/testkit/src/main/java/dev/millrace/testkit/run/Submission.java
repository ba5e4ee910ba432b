package dev.millrace.testkit.run;

import static java.util.Objects.requireNonNull;

import dev.millrace.testkit.table.Exchange;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.JobID;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;

/** One start of a test's job on the cluster. Any wait throws {@link JobFailed} if the job fails. */
final class Submission implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  /** Flink does not announce that a job's tasks are running, so it is asked this often. */
  private static final long ASK_EVERY_MILLIS = 4;

  private final MiniCluster cluster = SharedCluster.get().join();
  private final JobID id = new JobID();
  private final TestJob job;
  private final Exchange exchange;
  private final CompletableFuture<JobResult> result;

  Submission(TestJob job, Exchange exchange, SavepointRestoreSettings restore) {
    this.job = job;
    this.exchange = exchange;
    exchange.open(id);
    this.result =
        job.submit(cluster, id, restore).thenCompose(accepted -> cluster.requestJobResult(id));
  }

  /** Waits until all tasks run, and those that emit constants, such as a first total, are done. */
  void awaitStart() {
    do {
      flush();
    } while (!result.isDone() && finishedOrigins() < job.origins().size() - exchange.readers());
  }

  private long finishedOrigins() {
    if (job.origins().size() == exchange.readers()) {
      return 0;
    }
    CompletableFuture<? extends AccessExecutionGraph> graph = cluster.getExecutionGraph(id);
    return !await(graph)
        ? 0
        : job.origins().stream()
            .filter(
                vertex ->
                    requireNonNull(graph.join().getAllVertices().get(vertex)).getAggregateState()
                        == ExecutionState.FINISHED)
            .count();
  }

  /** Waits until the sources have emitted all that they were given, and that has had its effect. */
  void settle() {
    var unused = await(exchange.emitted());
    flush();
  }

  /** A checkpoint passes every operator behind the rows before it, and empties their buffers. */
  private void flush() {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!result.isDone()) {
      CompletableFuture<?> checkpoint = cluster.triggerCheckpoint(id);
      try {
        if (await(checkpoint)) {
          return;
        }
      } catch (CompletionException notAllRunning) {
        if (System.nanoTime() - deadline > 0) {
          throw new IllegalStateException("the job makes no checkpoint", notAllRunning.getCause());
        }
        var unused =
            await(
                new CompletableFuture<>()
                    .completeOnTimeout(true, ASK_EVERY_MILLIS, TimeUnit.MILLISECONDS));
      }
    }
    awaitEnd();
  }

  /** Stops the job with a savepoint, unless it has ended for want of any source. */
  Optional<String> stop(Path folder) {
    if (result.isDone()) {
      awaitEnd();
      return Optional.empty();
    }
    CompletableFuture<String> savepoint =
        cluster.stopWithSavepoint(
            id, folder.toUri().toString(), false, SavepointFormatType.CANONICAL);
    var unused = await(savepoint);
    awaitEnd();
    return Optional.of(savepoint.join());
  }

  void awaitEnd() {
    var unused = await(result);
    JobResult ending = result.join();
    if (!ending.isSuccess()) {
      throw new JobFailed(
          ending
              .getSerializedThrowable()
              .<Throwable>map(cause -> cause)
              .orElseGet(() -> new IllegalStateException("the job was cancelled")));
    }
  }

  /** Returns false if the job ended well before the event. */
  private boolean await(CompletableFuture<?> event) {
    try {
      CompletableFuture.anyOf(result, event).get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      if (result.isCompletedExceptionally()) {
        throw new IllegalStateException("Flink does not take the job", e.getCause());
      }
      if (!result.isDone()) {
        throw new CompletionException(e.getCause());
      }
    } catch (TimeoutException e) {
      throw new IllegalStateException(
          "the job has not finished a step in " + PATIENCE.toMinutes() + " minutes", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException("the test was interrupted", e);
    }
    if (event != result && result.isDone()) {
      awaitEnd();
      return false;
    }
    return true;
  }

  @Override
  public void close() {
    if (!result.isDone()) {
      var unused = cluster.cancelJob(id);
    }
    exchange.close(id);
  }
}
