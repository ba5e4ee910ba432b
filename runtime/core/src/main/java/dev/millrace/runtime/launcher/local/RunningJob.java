package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.console.Failure;
import dev.millrace.runtime.launcher.progress.Progress;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.state.Snapshots;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.runtime.clusterframework.ApplicationStatus;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.jspecify.annotations.Nullable;

/** Watches a submitted job to its end: it shows progress, judges failures and stops the job. */
final class RunningJob {
  private static final long LOOK_EVERY_MILLIS = 150;

  /** Flink refuses a savepoint until every task is running. */
  private static final int SAVEPOINT_ATTEMPTS = 40;

  private final MiniCluster cluster;
  private final Plan plan;
  private final JobID id;
  private final Progress progress;
  private final Surroundings surroundings;
  private final Console console;
  private final Retries retries;
  private final long submitted = System.nanoTime();

  private CompletableFuture<String> savepoint = new CompletableFuture<>();
  private int savepointAttempts;
  private @Nullable Ending cancelledAs;
  private long lastFailureTime;
  private int restarts;

  RunningJob(MiniCluster cluster, Plan plan, Progress progress, Surroundings surroundings) {
    this.cluster = cluster;
    this.plan = plan;
    this.id = plan.graph().getJobID();
    this.progress = progress;
    this.surroundings = surroundings;
    this.console = surroundings.console();
    this.retries = new Retries(plan.job().sources().values().stream().noneMatch(uses("socket")));
  }

  /**
   * Submits the job and waits for its end.
   *
   * @param saveTo where a savepoint goes, if the job keeps state
   */
  Ending run(Optional<Snapshots> saveTo) throws Exception {
    Supplier<StopRequest> stop = surroundings.stopRequests().listen();
    cluster.submitJob(plan.graph()).join();
    CompletableFuture<JobResult> result = cluster.requestJobResult(id);
    try {
      while (!isDoneSoon(result)) {
        if (cancelledAs == null) {
          console.checkResults();
          judgeFailure();
          obey(stop.get(), saveTo);
        }
        if (console.isTerminal()) {
          console.showStatus(status());
        }
      }
    } finally {
      console.eraseStatus();
      if (!result.isDone()) {
        cancel(Ending.CANCELLED);
        result.join();
      }
    }
    console.checkResults();
    return endingOf(result.join());
  }

  int restarts() {
    return restarts;
  }

  private static boolean isDoneSoon(Future<?> result)
      throws InterruptedException, ExecutionException {
    try {
      result.get(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
      return true;
    } catch (TimeoutException stillRunning) {
      return false;
    }
  }

  private void judgeFailure() {
    if (cluster.getJobStatus(id).join() != JobStatus.RESTARTING) {
      return;
    }
    AccessExecutionGraph graph = cluster.getExecutionGraph(id).join();
    ErrorInfo error = graph.getFailureInfo();
    if (error == null || error.getTimestamp() == lastFailureTime) {
      return;
    }
    lastFailureTime = error.getTimestamp();
    Failure failure = new Failure(error.getException());
    if (!hasOwnRestartStrategy() && !retries.allows(failure, headway(graph))) {
      throw new CompletionException(error.getException());
    }
    restarts++;
    console.say(
        "%s failed, and will be retried: %s\n%s"
            .formatted(
                plan.name(),
                failure.describe(console::redact),
                surroundings.log().record(error.getException())));
  }

  private boolean hasOwnRestartStrategy() {
    return plan.graph().getJobConfiguration().contains(RestartStrategyOptions.RESTART_STRATEGY);
  }

  private Retries.Headway headway(AccessExecutionGraph graph) {
    CheckpointStatsSnapshot checkpoints = graph.getCheckpointStatsSnapshot();
    return new Retries.Headway(
        elapsed(),
        progress.rowsIn(),
        checkpoints == null ? 0 : checkpoints.getCounts().getNumberOfCompletedCheckpoints());
  }

  private void obey(StopRequest request, Optional<Snapshots> saveTo) {
    boolean pipeClosed = console.isPipeClosed();
    if (pipeClosed && onlyPrints()) {
      cancel(Ending.UNREAD);
    } else if (request == StopRequest.AT_ONCE) {
      cancel(Ending.CANCELLED);
    } else if (request == StopRequest.ORDERLY || (pipeClosed && saveTo.isPresent())) {
      saveTo.ifPresentOrElse(this::stopWithSavepoint, () -> cancel(Ending.CANCELLED));
    }
  }

  private boolean onlyPrints() {
    return plan.job().sinks().stream().map(Sink::endpoint).allMatch(uses("print"));
  }

  private void stopWithSavepoint(Snapshots saveTo) {
    if (savepointAttempts == 0) {
      console.say("Stopping with a savepoint; another Ctrl-C stops without one.");
    } else if (!savepoint.isCompletedExceptionally()) {
      return;
    }
    if (savepointAttempts++ < SAVEPOINT_ATTEMPTS) {
      savepoint =
          cluster.stopWithSavepoint(id, saveTo.directory(), false, SavepointFormatType.NATIVE);
    } else {
      console.say(
          "No savepoint could be taken: "
              + savepoint.handle((path, e) -> new Failure(e).describe(console::redact)).join());
      cancel(Ending.CANCELLED);
    }
  }

  private void cancel(Ending ending) {
    cancelledAs = ending;
    // This fails only if the job has just ended by itself, and then its result says how.
    cluster.cancelJob(id).exceptionally(ended -> null).join();
  }

  private Ending endingOf(JobResult result) throws Exception {
    if (result.getApplicationStatus() == ApplicationStatus.CANCELED) {
      return Objects.requireNonNullElse(cancelledAs, Ending.CANCELLED);
    }
    result.toJobExecutionResult(Thread.currentThread().getContextClassLoader());
    // A job that stops with a savepoint also counts as finished for Flink.
    boolean saved = savepointAttempts > 0 && savepoint.handle((path, e) -> e == null).join();
    return saved ? Ending.SAVED : Ending.FINISHED;
  }

  private String status() {
    return plan.job().pipeline().isStreaming()
        ? progress.ofStream(elapsed())
        : progress.ofBatch(elapsed(), cluster.getExecutionGraph(id).join());
  }

  private Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - submitted);
  }

  private static Predicate<Endpoint> uses(String connector) {
    return endpoint -> endpoint.connector().equals(connector);
  }
}
