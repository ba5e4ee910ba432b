package dev.millrace.runtime.launcher;

import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.local.LocalRun;
import dev.millrace.runtime.launcher.local.PreviewRun;
import dev.millrace.runtime.launcher.start.Start;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a pipeline on a Flink inside this process.")
final class RunCommand implements Action {
  private static final int DEFAULT_LIMIT = 20;

  @Mixin StartOptions options = new StartOptions();

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description = "Where a streaming job keeps its state. Default: .millrace/NAME")
  @Nullable Path stateFolder;

  @Option(names = "--fresh", description = "Drop the saved state, and start over.")
  boolean fresh;

  @Option(names = "--ui", description = "Serve Flink's web UI on this machine.")
  boolean ui;

  @Option(
      names = "--profile",
      description = "At the end, show the plan with each step's rows and busy time.")
  boolean profile;

  @Option(
      names = "--preview",
      paramLabel = "VIEW",
      description = "Print the rows of a view or source, and write nothing.")
  @Nullable String preview;

  @Option(
      names = "--limit",
      paramLabel = "N",
      description = "The most rows to preview. Default: " + DEFAULT_LIMIT)
  @Nullable Integer limit;

  static Path defaultStateFolder(PipelineInfo pipeline) {
    return Path.of(".millrace", pipeline.name());
  }

  @Override
  public boolean run(Call call) throws Exception {
    Start start = call.start(options);
    if (preview != null) {
      new PreviewRun(start, preview, previewLimit(), call.surroundings()).run();
      return true;
    }
    if (limit != null) {
      throw new UsageException("--limit goes with --preview VIEW");
    }
    Path folder = stateFolder == null ? defaultStateFolder(start.info()) : stateFolder;
    return new LocalRun(
            start, new LocalRun.Options(folder, fresh, ui, profile), call.surroundings())
        .run();
  }

  private int previewLimit() {
    if (stateFolder != null || fresh || ui || profile) {
      throw new UsageException(
          "a preview has no state, web UI or profile; leave out --state-dir, --fresh, --ui and --profile");
    }
    if (limit != null && limit < 1) {
      throw new UsageException("--limit must be at least 1");
    }
    return limit == null ? DEFAULT_LIMIT : limit;
  }
}
