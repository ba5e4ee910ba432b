package dev.millrace.runtime.launcher;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.Cluster;
import dev.millrace.runtime.launcher.start.Plan;
import java.io.PrintStream;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.runtime.client.JobStatusMessage;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "status", description = "Show how a pipeline's job is doing on a cluster.")
final class StatusCommand implements Action {
  @Mixin JobOnCluster job = new JobOnCluster();

  @Override
  public boolean run(Call call) throws Exception {
    try (Cluster cluster = job.connect()) {
      List<JobStatusMessage> shown = cluster.activeJobsNamed(job.name);
      if (shown.isEmpty()) {
        shown = cluster.jobsNamed(job.name).stream().limit(1).toList();
      }
      if (shown.isEmpty()) {
        throw new UsageException("there is no job '" + job.name + "' at " + cluster.address());
      }
      for (JobStatusMessage status : shown) {
        describe(status, cluster, call.console().results());
      }
      return shown.get(0).getJobState() != JobStatus.FAILED;
    }
  }

  private static void describe(JobStatusMessage job, Cluster cluster, PrintStream out) {
    out.println(job.getJobName() + ": " + job.getJobState());
    out.println("Job ID: " + job.getJobId());
    out.println(
        "Started: " + Instant.ofEpochMilli(job.getStartTime()).truncatedTo(ChronoUnit.SECONDS));
    cluster
        .lastCheckpoint(job.getJobId())
        .ifPresent(path -> out.println("Last checkpoint: " + path));
    // Its message could hold a secret, and this command is not given the secrets to take out.
    cluster.lastFailure(job.getJobId()).ifPresent(time -> out.println("Last failure: " + time));
    out.println(Plan.linkTo(job.getJobId(), cluster.address()));
  }
}
