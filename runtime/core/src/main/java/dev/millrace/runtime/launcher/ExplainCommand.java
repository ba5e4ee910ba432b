package dev.millrace.runtime.launcher;

import dev.millrace.runtime.launcher.local.LocalSettings;
import dev.millrace.runtime.launcher.start.Start;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "explain", description = "Print the plan that 'run' would follow.")
final class ExplainCommand implements Action {
  @Mixin StartOptions options = new StartOptions();

  @Override
  public boolean run(Call call) {
    Start start = call.start(options);
    String plan =
        start.explainOn(
            LocalSettings.defaults(start.info(), RunCommand.defaultStateFolder(start.info())));
    call.console().results().println(call.console().redact(plan).stripTrailing());
    return true;
  }
}
