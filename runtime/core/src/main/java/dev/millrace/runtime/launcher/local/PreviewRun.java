package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.connector.Servers;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.progress.Progress;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import dev.millrace.runtime.preview.Preview;
import dev.millrace.runtime.preview.PreviewPipeline;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.streaming.api.transformations.WithBoundedness;

/** One {@code job run --preview}: runs what leads to a view until enough of its rows are shown. */
public final class PreviewRun {
  private final Start whole;
  private final String view;
  private final int limit;
  private final Surroundings surroundings;
  private final Console console;

  public PreviewRun(Start start, String view, int limit, Surroundings surroundings) {
    this.whole = start;
    this.view = view;
    this.limit = limit;
    this.surroundings = surroundings;
    this.console = surroundings.console();
  }

  public void run() throws Exception {
    try (Preview preview = new Preview(limit, console.results())) {
      Start start =
          new Start(
                  new PreviewPipeline(whole.pipeline(), view, preview),
                  whole.arguments(),
                  whole.commandLine())
              .forcing(LocalSettings.fixed())
              .forcing(withoutState());
      Configuration host = LocalSettings.defaults(start.info(), Path.of(""));
      Configuration settings = start.settingsOn(host);
      LocalSettings.requireStateBackend(settings);
      console.showStatus("Planning " + view);
      try (EmbeddedFlink flink = new EmbeddedFlink(settings)) {
        Plan plan = start.planOn(host);
        plan.graph().setSavepointRestoreSettings(SavepointRestoreSettings.none());
        Servers.of(plan.job()).check();
        preview.expect(isUpdating(plan), isEndless(plan));
        Progress progress = Progress.track(plan, flink.meters());
        show(
            new RunningJob(flink.readyFor(plan), plan, progress, until(preview)),
            preview,
            progress);
      }
    }
  }

  private void show(RunningJob job, Preview preview, Progress progress) throws Exception {
    boolean isComplete = false;
    try {
      isComplete = job.run(Optional.empty()) == Ending.FINISHED;
    } catch (Exception failure) {
      // Whether a bad row past the limit is reached before the job stops is a matter of chance.
      if (!preview.hasEnough()) {
        if (!preview.isEmpty()) {
          console.say(view + ": " + preview.finish(false));
        }
        throw failure;
      }
    }
    String shown = preview.finish(isComplete);
    if (!console.isPipeClosed()) {
      console.say(view + ": " + shown + (preview.hasEnough() ? "" : progress.tallies()));
    }
  }

  /** The same surroundings, in which enough rows ask for a stop as well. */
  private Surroundings until(Preview preview) {
    return new Surroundings(
        console,
        surroundings.log(),
        () -> {
          Supplier<StopRequest> user = surroundings.stopRequests().listen();
          return () -> {
            preview.showNews();
            return preview.hasEnough() || console.isPipeClosed() ? StopRequest.AT_ONCE : user.get();
          };
        });
  }

  /** Without checkpoints, no source commits its place. A restart would show rows twice. */
  private static Configuration withoutState() {
    return new Configuration()
        .set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ZERO)
        .set(RestartStrategyOptions.RESTART_STRATEGY, "none");
  }

  private static boolean isUpdating(Plan plan) {
    return plan.job().pipeline().isStreaming()
        && plan.job().steps().stream()
            .anyMatch(step -> step.is("sink") && step.json().path("inputChangelogMode").size() > 1);
  }

  private static boolean isEndless(Plan plan) {
    return plan.steps().stream()
        .anyMatch(
            step ->
                step instanceof WithBoundedness source
                    && source.getBoundedness() == Boundedness.CONTINUOUS_UNBOUNDED);
  }
}
