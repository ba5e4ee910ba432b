package dev.millrace.runtime.launcher;

import dev.millrace.runtime.launcher.cluster.Cluster;
import org.apache.flink.api.common.JobID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "stop", description = "Stop a pipeline's job on a cluster, with a savepoint.")
final class StopCommand implements Action {
  @Mixin JobOnCluster job = new JobOnCluster();

  @Mixin SavepointOptions savepoints = new SavepointOptions();

  @Option(names = "--no-savepoint", description = "Cancel the job, and save nothing.")
  boolean withoutSavepoint;

  @Override
  public boolean run(Call call) throws Exception {
    try (Cluster cluster = job.connect()) {
      JobID id = cluster.onlyActiveJob(job.name);
      if (withoutSavepoint || !cluster.isStreaming(id)) {
        cluster.cancel(id);
        call.console().say(job.name + " stopped without a savepoint");
      } else {
        String savepoint = savepoints.stop(cluster, id, job.name);
        call.console().results().println(savepoint);
        call.console().say(job.name + " stopped; 'job submit --from-savepoint' resumes it");
      }
    }
    return true;
  }
}
