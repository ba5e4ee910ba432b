package dev.millrace.runtime.launcher;

import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.launcher.local.LocalRun;
import dev.millrace.runtime.launcher.start.Start;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a pipeline on a Flink inside this process.")
final class RunCommand implements Action {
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

  static Path defaultStateFolder(PipelineInfo pipeline) {
    return Path.of(".millrace", pipeline.name());
  }

  @Override
  public boolean run(Call call) throws Exception {
    Start start = call.start(options);
    Path folder = stateFolder == null ? defaultStateFolder(start.info()) : stateFolder;
    return new LocalRun(start, new LocalRun.Options(folder, fresh, ui), call.surroundings()).run();
  }
}
