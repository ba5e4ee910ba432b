package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.connector.Servers;
import dev.millrace.runtime.explain.Numbering;
import dev.millrace.runtime.files.FileOutput;
import dev.millrace.runtime.format.file.Rehearsal;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.progress.Profile;
import dev.millrace.runtime.launcher.progress.Progress;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import dev.millrace.runtime.launcher.state.Snapshots;
import dev.millrace.runtime.launcher.state.StateFolder;
import dev.millrace.runtime.upgrade.Comparison;
import dev.millrace.runtime.upgrade.RestoreGuard;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.core.execution.RecoveryClaimMode;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.minicluster.MiniCluster;

/** One {@code job run}: plans the job, resumes it if it can, runs it and sums it up. */
public final class LocalRun {
  private static final String FLINKS_USUAL_PORT_OR_NEXT = "8081-8180";

  private final Start start;
  private final Options options;
  private final Surroundings surroundings;
  private final Console console;
  private final long began = System.nanoTime();

  /**
   * What only a local run can be told.
   *
   * @param fresh whether to drop the saved state
   * @param ui whether to serve Flink's web pages on a port that is easy to find, and name it
   * @param profile whether to measure each step, and show the plan with that at the end
   */
  public record Options(Path stateFolder, boolean fresh, boolean ui, boolean profile) {}

  public LocalRun(Start start, Options options, Surroundings surroundings) {
    Start local = start.forcing(LocalSettings.fixed());
    this.start = options.profile() ? local.forcing(Numbering.settings()) : local;
    this.options = options;
    this.surroundings = surroundings;
    this.console = surroundings.console();
  }

  /** Returns whether the job did all that it was asked to. */
  public boolean run() throws Exception {
    Configuration host = LocalSettings.defaults(start.info(), options.stateFolder());
    host.set(Rehearsal.WANTED, true);
    if (options.ui()) {
      host.set(RestOptions.BIND_PORT, FLINKS_USUAL_PORT_OR_NEXT);
    }
    Configuration settings = start.settingsOn(host);
    LocalSettings.requireStateBackend(settings);
    console.showStatus("Planning " + start.info().name());
    try (EmbeddedFlink flink = new EmbeddedFlink(settings)) {
      Plan plan = options.ui() ? start.planForUiOn(host) : start.planOn(host);
      Servers.of(plan.job()).check();
      FileOutput.tidyAfterFailure(plan.graph());
      if (!plan.hasCheckpoints()) {
        plan.job().checkFreshStart();
        return execute(flink, plan, Optional.empty()) != Ending.CANCELLED
            || start.info().isStreaming();
      }
      try (StateFolder folder = StateFolder.lock(options.stateFolder())) {
        Snapshots snapshots =
            Snapshots.of(
                settings.get(CheckpointingOptions.CHECKPOINTS_DIRECTORY), plan.graph().getJobID());
        resume(plan, folder, snapshots);
        Ending ending = execute(flink, plan, Optional.of(snapshots));
        if (ending == Ending.FINISHED) {
          // Flink may still be deleting and writing files there.
          flink.stop();
          folder.clear();
        }
        return ending != Ending.CANCELLED;
      }
    }
  }

  private void resume(Plan plan, StateFolder folder, Snapshots snapshots) throws IOException {

    Optional<String> point = options.fresh() ? Optional.empty() : folder.resumePoint();
    if (point.isPresent()) {
      if (plan.graph().getSavepointRestoreSettings().restoreSavepoint()) {
        throw new UsageException(
            "a setting names a savepoint, but %s holds saved state too; give --fresh to drop that"
                .formatted(options.stateFolder()));
      }
      List<String> changes =
          Comparison.ofState(RestoreGuard.savedIn(point.get()), plan.job().inventory())
              .permit(
                  start.acceptsStateChanges(),
                  "the state in " + options.stateFolder(),
                  "--fresh to drop it and start over");
      plan.graph()
          .setSavepointRestoreSettings(
              SavepointRestoreSettings.forPath(
                  point.get(), start.acceptsStateChanges(), RecoveryClaimMode.NO_CLAIM));
      console.say("Resuming %s from %s; --fresh starts over.".formatted(plan.name(), point.get()));
      changes.forEach(console::say);
    } else if (!plan.graph().getSavepointRestoreSettings().restoreSavepoint()) {
      plan.job().checkFreshStart();
    }

    folder.begin(snapshots, point.isPresent());
  }

  private Ending execute(EmbeddedFlink flink, Plan plan, Optional<Snapshots> snapshots)
      throws Exception {
    Progress progress = Progress.track(plan, flink.meters());
    MiniCluster cluster = flink.readyFor(plan);
    if (options.ui()) {
      console.say("Web UI: " + plan.linkOn(cluster.getRestAddress().join()));
    }
    RunningJob job = new RunningJob(cluster, plan, progress, surroundings);
    try (Profile profile = options.profile() ? profile(plan, flink) : null) {
      Ending ending = job.run(snapshots);
      if (profile != null) {
        console.say(profile.explanation().text());
      }
      if (ending != Ending.UNREAD) {
        console.say(headline(plan, ending) + progress.summary() + afterRestarts(job.restarts()));
      }
      return ending;
    }
  }

  private Profile profile(Plan plan, EmbeddedFlink flink) throws IOException {
    Numbering numbering = new Numbering(plan.job(), start.pipeline().outline());
    return new Profile(plan.graph(), numbering, flink.meters());
  }

  private String headline(Plan plan, Ending ending) {
    String time = Progress.inWords(Duration.ofNanos(System.nanoTime() - began));
    String stopped = plan.name() + " stopped after " + time;
    return switch (ending) {
      case FINISHED -> plan.name() + " finished in " + time;
      case SAVED -> stopped + " with a savepoint; the next run resumes from it";
      case CANCELLED, UNREAD -> {
        if (plan.hasCheckpoints()) {
          yield stopped + " without a savepoint; the next run resumes from the last checkpoint";
        }
        yield start.info().isStreaming() ? stopped : stopped + ", before it had finished";
      }
    };
  }

  private static String afterRestarts(int restarts) {
    return restarts == 0
        ? ""
        : "\n  These include the rows that were read again after %s %s."
            .formatted(restarts, restarts == 1 ? "restart" : "restarts");
  }
}
