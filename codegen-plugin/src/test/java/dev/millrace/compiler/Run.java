package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.connector.Servers;
import dev.millrace.runtime.explain.Numbering;
import dev.millrace.runtime.upgrade.RestoreGuard;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.TemporaryClassLoaderContext;

/** One start of a pipeline. */
final class Run {
  private static final Pattern CHANGE = Pattern.compile("(?s)(.*?)> ([+-])[IUD](\\[.*)");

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

  Run setting(String key, String value) {
    settings.setString(key, value);
    return this;
  }

  Run acceptingStateChanges() {
    settings
        .set(RestoreGuard.ACCEPT, true)
        .set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true);
    return this;
  }

  void restoring(String savepoint) {
    settings.set(StateRecoveryOptions.SAVEPOINT_PATH, savepoint);
  }

  String explain() {
    return withJob(job -> job.explain(pipeline.define(job)));
  }

  StreamGraph planned() {
    return withJob(job -> job.plan(pipeline.define(job)));
  }

  Numbering numbering() {
    return withJob(job -> Numbering.of(pipeline, job));
  }

  /** What {@code job run} does before it starts the job. */
  void checkServers() throws InterruptedException {
    Job job =
        withJob(
            opened -> {
              pipeline.define(opened);
              return opened;
            });
    Servers.of(job).check();
  }

  /** Runs the job to its end. If the data stops it, this throws the {@link DataException}. */
  Outcome finish() {
    try (Running job = start()) {
      return job.awaitEnd();
    }
  }

  Running start() {
    StreamGraph graph =
        withJob(
            job -> {
              StreamGraph planned = job.plan(pipeline.define(job));
              if (!settings.contains(StateRecoveryOptions.SAVEPOINT_PATH)) {
                job.checkFreshStart();
              }
              return planned;
            });
    return new Running(graph, loader);
  }

  /** Runs a job that is planned already, such as plain SQL, until it ends or has printed enough. */
  static Outcome graph(StreamGraph graph, Predicate<Outcome> isEnough) {
    try (Running job = new Running(graph, Run.class.getClassLoader())) {
      return job.await(isEnough);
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
}
