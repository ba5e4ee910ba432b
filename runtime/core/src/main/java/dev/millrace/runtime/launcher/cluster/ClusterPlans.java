package dev.millrace.runtime.launcher.cluster;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.connector.Servers;
import dev.millrace.runtime.files.FileOutput;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import java.time.Instant;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;

/** Plans a job for a cluster, whichever way it gets there. */
public final class ClusterPlans {
  private ClusterPlans() {}

  /**
   * Plans the job under the cluster's settings.
   *
   * @throws UsageException if its checkpoints would be lost with the JobManager's memory
   */
  public static Plan plan(Start start, Configuration cluster) {
    Plan plan = start.planForUiOn(cluster);
    if (plan.hasCheckpoints()
        && !start.settingsOn(cluster).contains(CheckpointingOptions.CHECKPOINTS_DIRECTORY)) {
      throw new UsageException(
          """
          neither the spec nor the cluster names a directory for the checkpoints of %s
          Set 'checkpoint: {dir: ...}' in the spec, or give -D %s=URI."""
              .formatted(plan.name(), CheckpointingOptions.CHECKPOINTS_DIRECTORY.key()));
    }
    SecretUrls.refuse(plan.job().endpoints(), start.secrets(), start.settingsOn(cluster));
    Servers servers = Servers.of(plan.job());
    if (!servers.isEmpty()) {
      new ServerCheck(servers, start.secrets(), Instant.now()).addTo(plan.graph());
    }
    // Only the sinks can apply if-exists here: a JobManager that takes over plans the job anew, and
    // cannot yet tell whether it will restore a checkpoint.
    FileOutput.checkPaths(plan.name(), plan.job().sources(), plan.job().sinks());
    if (start.info().isStreaming()) {
      Deployment.of(start, plan).attachTo(plan.graph());
    }
    return plan;
  }
}
