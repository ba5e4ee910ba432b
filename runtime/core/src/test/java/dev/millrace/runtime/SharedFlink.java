package dev.millrace.runtime;

import java.util.Map;
import java.util.Objects;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.testutils.InMemoryReporter;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** One mini cluster, started by the first test that needs it and kept for all the others. */
public final class SharedFlink {
  private static final InMemoryReporter METRICS = InMemoryReporter.createWithRetainedMetrics();
  private static final MiniCluster CLUSTER = start();

  private SharedFlink() {}

  private static MiniCluster start() {
    Configuration loopback =
        Configuration.fromMap(
            Map.of(
                "rest.bind-address", "127.0.0.1",
                "rest.bind-port", "0",
                "jobmanager.bind-host", "127.0.0.1",
                "taskmanager.bind-host", "127.0.0.1"));
    MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(METRICS.addToConfiguration(loopback))
                .setNumSlotsPerTaskManager(4)
                .build());
    try {
      cluster.start();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cluster.closeAsync().join()));
    return cluster;
  }

  public static JobID submit(StreamGraph graph) throws Exception {
    return CLUSTER.submitJob(graph).get().getJobID();
  }

  /** Throws what made the job fail, if it did. */
  public static void await(JobID job) throws Exception {
    CLUSTER.requestJobResult(job).get().toJobExecutionResult(SharedFlink.class.getClassLoader());
  }

  public static void cancel(JobID job) throws Exception {
    CLUSTER.cancelJob(job).get();
  }

  public static long count(JobID job, Tally tally) {
    return METRICS.findGroups("millrace").stream()
        .filter(group -> group.getAllVariables().containsValue(job.toString()))
        .map(group -> METRICS.getMetricsByGroup(group).get(tally.metricName()))
        .filter(Objects::nonNull)
        .mapToLong(metric -> ((Counter) metric).getCount())
        .sum();
  }
}
