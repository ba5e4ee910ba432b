package dev.millrace.testkit.run;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.launcher.Launcher;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateChangelogOptions;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobgraph.JobVertexID;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.config.ExecutionConfigOptions;

/** The planned job of a test. It holds no rows, so it serves every test of the same setup. */
final class TestJob {
  private static final int MOST_KEPT = 32;

  /** Longer than any test, so that only the end of a step makes a checkpoint or ends a merge. */
  private static final Duration NEVER = Duration.ofDays(100_000);

  private static final Map<Setup, TestJob> RECENT = new LinkedHashMap<>(16, 0.75f, true);

  private final Pipeline pipeline;
  private final Subject subject;
  private final Setup setup;
  private final Map<String, List<String>> sinkKeys = new HashMap<>();
  private final ZoneId zone;
  private final JobGraph graph;
  private final Map<Target, List<String>> keys = new HashMap<>();

  private TestJob(Pipeline pipeline, Subject subject, Setup setup) {
    this.pipeline = pipeline;
    this.subject = subject;
    this.setup = setup;
    Job job = open();
    this.zone = job.tables().getConfig().getLocalTimeZone();
    StreamGraph streams = job.plan(new Rigging(job, subject, setup).define());
    job.sinks()
        .forEach(
            sink ->
                sink.schema()
                    .getPrimaryKey()
                    .ifPresent(key -> sinkKeys.put(sink.name(), key.getColumnNames())));
    this.graph = streams.getJobGraph(subject.loader(), null);
    // Flink's tasks see only its own class path, and a function may have come from another.
    if (subject.loader() instanceof URLClassLoader own
        && !own.equals(JobGraph.class.getClassLoader())) {
      graph.setClasspaths(List.of(own.getURLs()));
    }
  }

  private Job open() {
    Arguments arguments = subject.arguments(pipeline.info(), setup.environment(), setup.params());
    return Job.open(new Unhurried(pipeline), arguments, new Configuration(), forced());
  }

  static synchronized TestJob of(Pipeline pipeline, Subject subject, Setup setup) {
    TestJob job = RECENT.get(setup);
    if (job == null) {
      job = planning(subject.loader(), () -> new TestJob(pipeline, subject, setup));
      RECENT.put(setup, job);
      if (RECENT.size() > MOST_KEPT) {
        RECENT.remove(RECENT.keySet().iterator().next());
      }
    }
    return job;
  }

  static void relaxPlanner() {
    JobGraph.class
        .getClassLoader()
        .setPackageAssertionStatus("org.apache.calcite.rel.metadata", false);
  }

  private static <T> T planning(ClassLoader loader, Supplier<T> work) {
    relaxPlanner();
    try {
      return Launcher.onLargeStack(
          () -> {
            Thread.currentThread().setContextClassLoader(loader);
            return work.get();
          });
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }

  ZoneId zone() {
    return zone;
  }

  /** The tasks that have no input. */
  List<JobVertexID> origins() {
    return Stream.of(graph.getVerticesAsArray())
        .filter(JobVertex::isInputVertex)
        .map(JobVertex::getID)
        .toList();
  }

  /** The primary key of a sink that has one. */
  List<String> declaredKey(Target target) {
    return sinkKeys.getOrDefault(Rigging.tableName(target), List.of());
  }

  /** The columns whose values Flink keeps the order of changes for, or none if it knows of none. */
  synchronized List<String> key(Target target) {
    return !declaredKey(target).isEmpty()
        ? declaredKey(target)
        : keys.computeIfAbsent(
            target, unused -> planning(subject.loader(), () -> upsertKey(target)));
  }

  /** A planner serves only the thread that made it, so this declares the job again. */
  private List<String> upsertKey(Target target) {
    Rigging rigging = new Rigging(open(), subject, setup);
    var unused = rigging.define();
    Table table = rigging.tableOf(target);
    String plan =
        table
            .insertInto(TableDescriptor.forConnector("blackhole").build())
            .compilePlan()
            .asJsonString();
    try {
      List<String> key = new ArrayList<>();
      JsonNode nodes = new ObjectMapper().readTree(plan).path("nodes");
      for (JsonNode index : nodes.path(nodes.size() - 1).path("inputUpsertKey")) {
        key.add(table.getResolvedSchema().getColumnNames().get(index.asInt()));
      }
      return key;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The cluster copies the graph before this returns. */
  synchronized CompletableFuture<?> submit(
      MiniCluster cluster, JobID id, SavepointRestoreSettings restore) {
    graph.setJobID(id);
    graph.setSavepointRestoreSettings(restore);
    return cluster.submitJob(graph);
  }

  /** What makes a run repeatable and self-contained, whatever the spec says for its cluster. */
  private static Configuration forced() {
    Configuration settings = new Configuration();
    settings.set(CoreOptions.DEFAULT_PARALLELISM, 1);
    settings.set(ExecutionConfigOptions.TABLE_EXEC_RESOURCE_DEFAULT_PARALLELISM, 1);
    settings.set(ExecutionConfigOptions.TABLE_EXEC_SOURCE_IDLE_TIMEOUT, Duration.ZERO);
    settings.set(RestartStrategyOptions.RESTART_STRATEGY, "none");
    settings.set(StateBackendOptions.STATE_BACKEND, "hashmap");
    settings.set(StateChangelogOptions.ENABLE_STATE_CHANGE_LOG, false);
    settings.set(CheckpointingOptions.CHECKPOINT_STORAGE, KeptInMemory.class.getName());
    settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, NEVER);
    settings.set(CheckpointingOptions.MIN_PAUSE_BETWEEN_CHECKPOINTS, Duration.ZERO);
    settings.set(CheckpointingOptions.CHECKPOINTING_TIMEOUT, NEVER);
    settings.set(CheckpointingOptions.ENABLE_UNALIGNED, false);
    settings.set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, true);
    settings.set(CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, Integer.MAX_VALUE);
    settings.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.NO_EXTERNALIZED_CHECKPOINTS);
    return settings;
  }

  /** A pipeline whose updates are merged for as long as a step lasts, if they are merged at all. */
  private record Unhurried(Pipeline pipeline) implements Pipeline {
    @Override
    public PipelineInfo info() {
      return pipeline.info();
    }

    @Override
    public Settings settings(Arguments arguments) {
      Settings settings = pipeline.settings(arguments);
      return settings.maxDelay().isZero() ? settings : settings.maxDelay(NEVER);
    }

    @Override
    public StatementSet define(Job job) {
      return pipeline.define(job);
    }
  }
}
