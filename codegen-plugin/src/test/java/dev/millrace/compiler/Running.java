package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Tally;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;

/** A job on the mini cluster that all tests share. It has standard output until it is closed. */
final class Running implements AutoCloseable {
  private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();
  private static final Duration PATIENCE = Duration.ofMinutes(2);
  private static MiniCluster cluster;

  private final PrintStream console = System.out;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final JobID job = new JobID();
  private final ClassLoader loader;
  private final CompletableFuture<JobResult> result;

  Running(StreamGraph graph, ClassLoader loader) {
    this.loader = loader;
    graph.setJobId(job);
    if (loader instanceof URLClassLoader own) {
      graph.setClasspath(List.of(own.getURLs()));
    }
    try {
      graph.serializeUserDefinedInstances();
      System.setOut(new PrintStream(printed, true, UTF_8));
      result = cluster().submitJob(graph).thenCompose(submitted -> cluster.requestJobResult(job));
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Waits until the job has ended or done enough. If the data stops it, this throws the {@link
   * DataException}.
   */
  Run.Outcome await(Predicate<Run.Outcome> isEnough) {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!result.isDone() && !isEnough.test(outcome(List.of()))) {
      assertThat(System.nanoTime() - deadline)
          .as("the time left, after printing %s", printed)
          .isNegative();
      LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
    }
    try {
      if (result.isDone()) {
        result.get().toJobExecutionResult(loader);
      }
      return outcome(tallies());
    } catch (Exception failure) {
      throw ExceptionUtils.findSerializedThrowable(failure, DataException.class, loader)
          .<RuntimeException>map(cause -> cause)
          .orElseGet(() -> new IllegalStateException(failure));
    }
  }

  Run.Outcome awaitLine(String part) {
    return await(outcome -> outcome.changes().stream().anyMatch(line -> line.contains(part)));
  }

  Run.Outcome awaitEnd() {
    return await(outcome -> false);
  }

  /** How many rows all its sources have read. */
  long rowsRead() {
    return METRICS.findJobMetricGroups(job, "numRecordsOut$").stream()
        .filter(
            found ->
                found
                    .f0
                    .getAllVariables()
                    .getOrDefault("<operator_name>", "")
                    .startsWith("Source: "))
        .filter(found -> !found.f0.getAllVariables().get("<operator_name>").contains("Values"))
        .mapToLong(found -> ((Counter) found.f2).getCount())
        .sum();
  }

  /** Whether each task is at work, or has ended and taken those that only it feeds with it. */
  boolean isSettled() {
    List<Boolean> states = new ArrayList<>();
    try {
      for (var vertex : cluster.getExecutionGraph(job).join().getVerticesTopologically()) {
        states.add(
            vertex.getAggregateState() == ExecutionState.RUNNING
                || vertex.getAggregateState() == ExecutionState.FINISHED);
      }
    } catch (CompletionException notYetKnown) {
      return false;
    }
    return !states.isEmpty() && !states.contains(false);
  }

  /**
   * Takes a savepoint and goes on. Flink refuses one while a task starts or ends, so this tries
   * until it has it.
   */
  String save(Path folder) {
    List<String> taken = new ArrayList<>();
    await(
        unused ->
            isSettled()
                && cluster
                    .triggerSavepoint(
                        job, folder.toUri().toString(), false, SavepointFormatType.CANONICAL)
                    .thenApply(taken::add)
                    .exceptionally(refused -> false)
                    .join());
    return taken.get(0);
  }

  /** Ends the job as if its sources had ended. */
  Run.Outcome drain(Path folder) {
    save(folder);
    cluster
        .stopWithSavepoint(job, folder.toUri().toString(), true, SavepointFormatType.CANONICAL)
        .join();
    return awaitEnd();
  }

  /** Returns the savepoint's path. */
  String stop(Path folder) {
    return cluster
        .stopWithSavepoint(job, folder.toUri().toString(), false, SavepointFormatType.CANONICAL)
        .join();
  }

  @Override
  public void close() {
    // Cancelling fails if the job has ended, which is as good.
    cluster.cancelJob(job).exceptionally(hasEnded -> null).thenCompose(cancelled -> result).join();
    System.setOut(console);
  }

  private Run.Outcome outcome(List<String> tallies) {
    String text = printed.toString(UTF_8);
    return new Run.Outcome(text.substring(0, text.lastIndexOf('\n') + 1).lines().toList(), tallies);
  }

  private List<String> tallies() {
    Map<String, Long> counts = new TreeMap<>();
    for (Tally tally : Tally.values()) {
      for (Tuple3<MetricGroup, String, Metric> found :
          METRICS.findJobMetricGroups(job, tally.metricName())) {
        long count = ((Counter) found.f2).getCount();
        if (count > 0) {
          counts.merge(
              found.f0.getAllVariables().get("<relation>") + ": %d " + tally.label(),
              count,
              Long::sum);
        }
      }
    }
    return counts.entrySet().stream()
        .map(count -> count.getKey().replace("%d", count.getValue().toString()))
        .toList();
  }

  private static synchronized MiniCluster cluster() throws Exception {
    if (cluster == null) {
      Configuration settings = METRICS.addToConfiguration(new Configuration());
      settings.set(RestOptions.BIND_ADDRESS, "127.0.0.1").set(RestOptions.BIND_PORT, "0");
      settings
          .set(JobManagerOptions.BIND_HOST, "127.0.0.1")
          .set(TaskManagerOptions.BIND_HOST, "127.0.0.1");
      settings
          .set(TaskManagerOptions.MANAGED_MEMORY_SIZE, MemorySize.ofMebiBytes(512))
          .set(TaskManagerOptions.NETWORK_MEMORY_MAX, MemorySize.ofMebiBytes(192));
      cluster =
          new MiniCluster(
              new MiniClusterConfiguration.Builder()
                  .setConfiguration(settings)
                  .setNumSlotsPerTaskManager(4)
                  .build());
      cluster.start();
    }
    return cluster;
  }
}
