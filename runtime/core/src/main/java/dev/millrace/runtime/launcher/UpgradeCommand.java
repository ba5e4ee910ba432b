package dev.millrace.runtime.launcher;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.Cluster;
import dev.millrace.runtime.launcher.cluster.ClusterPlans;
import dev.millrace.runtime.launcher.cluster.Deployment;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.console.Failure;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import dev.millrace.runtime.upgrade.Comparison;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "upgrade",
    description = "Replace a pipeline's job on a cluster with this version, keeping its state.")
final class UpgradeCommand implements Action {
  /** A task that cannot use its state fails with its first rows, just after it has started. */
  private static final Duration PROBATION = Duration.ofSeconds(3);

  private static final long POLL_MILLIS = 250;

  @Mixin StartOptions options = new StartOptions();
  @Mixin Submission submission = new Submission();
  @Mixin SavepointOptions savepoints = new SavepointOptions();

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long the new version may take to start. Default: 600")
  int timeout = 600;

  @Override
  public boolean run(Call call) throws Exception {
    Start start = call.start(options);
    Console console = call.console();
    try (Cluster cluster = submission.connect(start)) {
      Configuration host = Submission.settingsOf(cluster);
      String name = start.settingsOn(host).get(PipelineOptions.NAME);
      JobID running = cluster.onlyActiveJob(name);
      Deployment old =
          cluster
              .deploymentOf(running)
              .filter(unused -> start.info().isStreaming())
              .orElseThrow(
                  () ->
                      new UsageException(
                          "only a streaming pipeline can take over from another; use 'job stop' and 'job submit' for "
                              + name));
      Plan plan = ClusterPlans.plan(start, host);
      Comparison.ofState(old.inventory(), plan.job().inventory())
          .permit(start.acceptsStateChanges(), "the state of the running job", "leave that running")
          .forEach(console::say);

      String savepoint = savepoints.stop(cluster, running, name);
      console.say(
          "Stopped version %s with the savepoint %s"
              .formatted(old.inventory().version(), savepoint));
      plan.graph()
          .setSavepointRestoreSettings(
              SavepointRestoreSettings.forPath(
                  savepoint, start.acceptsStateChanges(), RecoveryClaimMode.NO_CLAIM));
      try {
        submission.send(plan, cluster, console);
        awaitWork(cluster, plan.graph().getJobID());
      } catch (Exception e) {
        console.say(
            "error: the new version did not start: " + new Failure(e).describe(console::redact));
        console.say(
            "The savepoint is intact. To bring version %s back, run this from its build:\n  %s"
                .formatted(old.inventory().version(), old.command(cluster.address(), savepoint)));
        cancelIfActive(cluster, name, plan.graph().getJobID());
        return false;
      }
      console.say("Version %s of %s is running.".formatted(start.info().version(), name));
    }
    return true;
  }

  private void awaitWork(Cluster cluster, JobID job) throws InterruptedException {
    Instant deadline = Instant.now().plusSeconds(timeout);
    Instant lastIdle = Instant.now();
    while (true) {
      Optional<String> trace = cluster.lastTrace(job);
      if (trace.isPresent()) {
        throw new DataException(lastCause(trace.get()));
      }
      Instant now = Instant.now();
      if (!cluster.isAtWork(job)) {
        lastIdle = now;
        if (now.isAfter(deadline)) {
          throw new DataException(
              "not all of its tasks run after "
                  + timeout
                  + " s; the cluster may lack slots, or --timeout gives it longer");
        }
      } else if (now.isAfter(lastIdle.plus(PROBATION))) {
        return;
      }
      Thread.sleep(POLL_MILLIS);
    }
  }

  private static String lastCause(String trace) {
    return trace
        .lines()
        .reduce((cause, line) -> line.startsWith("Caused by: ") ? line : cause)
        .orElse("")
        .replaceFirst("^(Caused by: )?([\\w.$]+(Exception|Error|Throwable): )*", "");
  }

  /** Left to itself, it would restart for ever, and keep the old version from coming back. */
  private static void cancelIfActive(Cluster cluster, String name, JobID job) throws Exception {
    if (cluster.activeJobsNamed(name).stream().anyMatch(active -> active.getJobId().equals(job))) {
      cluster.cancel(job);
    }
  }
}
