package dev.millrace.runtime.launcher;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.Cluster;
import java.util.List;
import java.util.Optional;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.runtime.client.JobStatusMessage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "stop", description = "Stop a pipeline's job on a cluster, with a savepoint.")
final class StopCommand implements Action {
  @Mixin JobOnCluster job = new JobOnCluster();

  @Option(
      names = "--savepoint-dir",
      paramLabel = "URI",
      description =
          "Where the savepoint goes. Default: the cluster's choice, or beside the checkpoints.")
  @Nullable String directory;

  @Option(names = "--no-savepoint", description = "Cancel the job, and save nothing.")
  boolean withoutSavepoint;

  @Override
  public boolean run(Call call) throws Exception {
    try (Cluster cluster = job.connect()) {
      JobID id = onlyActiveJob(cluster);
      if (withoutSavepoint || !cluster.isStreaming(id)) {
        cluster.cancel(id);
        call.console().say(job.name + " stopped without a savepoint");
      } else {
        String savepoint = cluster.stopWithSavepoint(id, directory(cluster, id));
        call.console().results().println(savepoint);
        call.console().say(job.name + " stopped; 'job submit --from-savepoint' resumes it");
      }
    }
    return true;
  }

  private JobID onlyActiveJob(Cluster cluster) throws Exception {
    List<JobStatusMessage> active = cluster.activeJobsNamed(job.name);
    if (active.isEmpty()) {
      throw new UsageException("no job '" + job.name + "' is running at " + cluster.address());
    }
    if (active.size() > 1) {
      throw new UsageException(
          "%s jobs are named '%s' at %s; stop the one that you mean with 'flink stop'"
              .formatted(active.size(), job.name, cluster.address()));
    }
    return active.get(0).getJobId();
  }

  private String directory(Cluster cluster, JobID id) {
    return Optional.ofNullable(directory)
        .or(() -> cluster.settings().getOptional(CheckpointingOptions.SAVEPOINT_DIRECTORY))
        .or(() -> cluster.lastCheckpoint(id).map(path -> path.substring(0, path.lastIndexOf('/'))))
        .orElseThrow(
            () ->
                new UsageException(
                    "the cluster names no directory for savepoints, and %s has no checkpoint to put one beside; give --savepoint-dir or --no-savepoint"
                        .formatted(job.name)));
  }
}
