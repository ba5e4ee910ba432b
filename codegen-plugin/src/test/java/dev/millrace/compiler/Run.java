package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.Tally;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URLClassLoader;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.java.tuple.Tuple3;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.TemporaryClassLoaderContext;

/** One start of a pipeline, on the mini cluster that all tests share. */
final class Run {
  private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();
  private static final Pattern CHANGE = Pattern.compile("(?s)(.*?)> ([+-])[IUD](\\[.*)");
  private static MiniCluster cluster;

  /**
   * What a job did.
   *
   * @param changes the lines that its print sinks wrote
   * @param tallies what it counted, such as {@code orders: 2 rejected}
   */
  record Outcome(List<String> changes, List<String> tallies) {
    /** The final rows of all print sinks, sorted, each as {@code sink> [a, b]}. */
    List<String> rows() {
      Map<String, Integer> counts = new TreeMap<>();
      for (String change : changes) {
        Matcher parts = CHANGE.matcher(change);
        assertThat(parts.matches()).as(change).isTrue();
        counts.merge(
            parts.group(1) + "> " + parts.group(3),
            parts.group(2).equals("+") ? 1 : -1,
            Integer::sum);
      }
      assertThat(counts)
          .allSatisfy(
              (row, count) -> assertThat(count).as("times that %s is there", row).isNotNegative());
      return counts.entrySet().stream()
          .flatMap(row -> Collections.nCopies(row.getValue(), row.getKey()).stream())
          .toList();
    }
  }

  private final Pipeline pipeline;
  private final ClassLoader loader;
  private final Map<String, String> variables = new HashMap<>();
  private final Configuration settings = new Configuration();
  private String environment;

  Run(Pipeline pipeline) {
    this(pipeline, pipeline.getClass().getClassLoader());
  }

  /** For a pipeline whose functions are not where its class is. */
  Run(Pipeline pipeline, ClassLoader loader) {
    this.pipeline = pipeline;
    this.loader = loader;
    settings.set(CoreOptions.DEFAULT_PARALLELISM, 1);
    settings.set(RestartStrategyOptions.RESTART_STRATEGY, "none");
  }

  /** Gives a param its value, if the pipeline has it. */
  Run param(String name, Object value) {
    variables.put(Param.variableOf(name), value.toString());
    return this;
  }

  Run environment(String name) {
    environment = name;
    return this;
  }

  Run parallelism(int tasks) {
    settings.set(CoreOptions.DEFAULT_PARALLELISM, tasks);
    return this;
  }

  String explain() {
    return withJob(job -> job.explain(pipeline.define(job)));
  }

  /** Runs the job to its end. If the data stops it, this throws the {@link DataException}. */
  Outcome finish() {
    StreamGraph graph =
        withJob(
            job -> {
              StreamGraph planned = job.plan(pipeline.define(job));
              job.checkFreshStart();
              return planned;
            });
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      JobID job = new JobID();
      graph.setJobId(job);
      if (loader instanceof URLClassLoader own) {
        graph.setClasspath(List.of(own.getURLs()));
      }
      graph.serializeUserDefinedInstances();
      cluster().submitJob(graph).get();
      cluster().requestJobResult(job).get(2, TimeUnit.MINUTES).toJobExecutionResult(loader);
      return new Outcome(printed.toString(UTF_8).lines().toList(), tallies(job));
    } catch (Exception failure) {
      throw ExceptionUtils.findSerializedThrowable(failure, DataException.class, loader)
          .<RuntimeException>map(cause -> cause)
          .orElseGet(() -> new IllegalStateException(failure));
    } finally {
      System.setOut(console);
    }
  }

  /** Runs a job that is planned already, such as plain SQL, until it ends or has printed enough. */
  static Outcome graph(StreamGraph graph, Predicate<Outcome> isEnough) {
    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    Supplier<Outcome> wholeLines =
        () -> {
          String text = printed.toString(UTF_8);
          return new Outcome(
              text.substring(0, text.lastIndexOf('\n') + 1).lines().toList(), List.of());
        };
    System.setOut(new PrintStream(printed, true, UTF_8));
    try {
      JobID job = new JobID();
      graph.setJobId(job);
      graph.serializeUserDefinedInstances();
      cluster().submitJob(graph).get();
      var result = cluster().requestJobResult(job);
      long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
      while (!result.isDone() && !isEnough.test(wholeLines.get()) && System.nanoTime() < deadline) {
        Thread.sleep(50);
      }
      if (result.isDone()) {
        result.get().toJobExecutionResult(Run.class.getClassLoader());
      } else {
        cluster().cancelJob(job).thenCompose(cancelling -> result).get();
        assertThat(isEnough.test(wholeLines.get())).as("printed enough in time").isTrue();
      }
      return wholeLines.get();
    } catch (Exception failure) {
      throw new IllegalStateException(failure);
    } finally {
      System.setOut(console);
    }
  }

  private <T> T withJob(Function<Job, T> work) {
    try (TemporaryClassLoaderContext unused = TemporaryClassLoaderContext.of(loader)) {
      return work.apply(
          Job.open(
              pipeline,
              Arguments.of(pipeline.info(), environment, Map.of(), variables),
              new Configuration(),
              settings));
    }
  }

  private static List<String> tallies(JobID job) {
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
