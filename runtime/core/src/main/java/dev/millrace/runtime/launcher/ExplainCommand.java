package dev.millrace.runtime.launcher;

import dev.millrace.runtime.launcher.local.LocalSettings;
import dev.millrace.runtime.launcher.start.Start;
import org.apache.flink.configuration.Configuration;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "explain",
    description = "Print the plan that 'run' would follow, as numbered steps.")
final class ExplainCommand implements Action {
  @Mixin StartOptions options = new StartOptions();

  @Option(names = "--flink", description = "Print Flink's own text.")
  boolean inFlinksWords;

  @Override
  public boolean run(Call call) {
    Start start = call.start(options);
    Configuration host =
        LocalSettings.defaults(start.info(), RunCommand.defaultStateFolder(start.info()));
    String plan = inFlinksWords ? start.explainOn(host) : start.explanationOn(host).text();
    call.console().results().println(call.console().redact(plan).stripTrailing());
    return true;
  }
}
