package dev.millrace.runtime;

import dev.millrace.runtime.connector.ConnectorRepairs;
import dev.millrace.runtime.state.CachingRocksDb;
import dev.millrace.runtime.upgrade.RestoreGuard;
import java.util.List;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.bridge.internal.AbstractStreamTableEnvironmentImpl;

/** Puts the operators of a planned job together into what Flink is sent. */
final class Graphs {
  private Graphs() {}

  static StreamGraph of(Job job, StreamExecutionEnvironment streams) {
    List<Transformation<?>> lastSteps = List.copyOf(job.lastSteps().values());
    TableConfig config = job.tables().getConfig();
    ConnectorRepairs.apply(lastSteps, job.sources());
    StreamGraph graph =
        (StreamGraph)
            AbstractStreamTableEnvironmentImpl.lookupExecutor(
                    Thread.currentThread().getContextClassLoader(), streams)
                .createPipeline(lastSteps, config.getConfiguration(), job.pipeline().name());
    if (job.pipeline().isStreaming()) {
      CachingRocksDb.install(graph.getJobConfiguration());
      RestoreGuard.install(graph, job.inventory(), config.get(RestoreGuard.ACCEPT));
    }
    return graph;
  }
}
