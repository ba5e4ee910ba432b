package dev.millrace.runtime.launcher;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.Cluster;
import dev.millrace.runtime.launcher.cluster.ClusterPlans;
import dev.millrace.runtime.launcher.progress.Progress;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "submit", description = "Start a pipeline on a cluster.")
final class SubmitCommand implements Action {

  @Mixin StartOptions options = new StartOptions();

  @Mixin Submission submission = new Submission();

  @Option(
      names = "--from-savepoint",
      paramLabel = "PATH",
      description = "A savepoint or checkpoint to start from.")
  @Nullable String savepoint;

  @Option(names = "--wait", description = "Wait until the job ends.")
  boolean waits;

  @Override
  public boolean run(Call call) throws Exception {
    if (savepoint != null) {
      options.settings.put(StateRecoveryOptions.SAVEPOINT_PATH.key(), savepoint);
    }
    Start start = call.start(options);
    try (Cluster cluster = submission.connect(start)) {
      Configuration host = Submission.settingsOf(cluster);
      if (start.info().isStreaming()) {
        refuseASecondCopy(start.settingsOn(host).get(PipelineOptions.NAME), cluster);
      }
      Plan plan = ClusterPlans.plan(start, host);
      submission.send(plan, cluster, call.console());
      if (waits) {
        String time = Progress.inWords(cluster.await(plan.graph().getJobID()));
        call.console().say(plan.name() + " finished in " + time);
      }
    }
    return true;
  }

  /** Two copies would write every row twice. */
  private static void refuseASecondCopy(String name, Cluster cluster) throws Exception {
    if (!cluster.activeJobsNamed(name).isEmpty()) {
      throw new UsageException(
          "%s is already running at %s; stop it, or name this one with -D pipeline.name=NAME"
              .formatted(name, cluster.address()));
    }
  }
}
