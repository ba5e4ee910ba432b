package dev.millrace.runtime.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.console.Console;
import dev.millrace.runtime.launcher.console.Failure;
import dev.millrace.runtime.launcher.console.Log;
import dev.millrace.runtime.launcher.local.StopRequest;
import dev.millrace.runtime.launcher.local.Surroundings;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** Reads the command line, runs the command that it names, and turns the outcome into a status. */
@Command(
    name = "job",
    description = "Runs the pipelines of this project.",
    subcommands = {
      ListCommand.class,
      ExplainCommand.class,
      RunCommand.class,
      SubmitCommand.class,
      StatusCommand.class,
      StopCommand.class,
      UpgradeCommand.class
    })
final class JobCommand {
  private final Pipelines pipelines;
  private final Map<String, String> variables;
  private final Console console;
  private final StopRequest.Source stopRequests;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = "--log",
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "Add Flink's whole log to this file.")
  @Nullable Path logFile;

  JobCommand(
      Pipelines pipelines,
      Map<String, String> variables,
      Console console,
      StopRequest.Source stopRequests) {
    this.pipelines = pipelines;
    this.variables = variables;
    this.console = console;
    this.stopRequests = stopRequests;
  }

  /** Returns the exit status: 0 done, 1 the job failed, 2 the call was wrong. */
  int execute(List<String> arguments) {
    CommandLine parser = new CommandLine(this).setExpandAtFiles(false);
    try {
      ParseResult parsed = parser.parseArgs(arguments.toArray(String[]::new));
      for (CommandLine command : parsed.asCommandLineList()) {
        if (command.isUsageHelpRequested()) {
          command.usage(console.results(), CommandLine.Help.Ansi.OFF);
          return ExitCode.OK;
        }
      }
      if (!parsed.hasSubcommand()) {
        parser.usage(console.messages(), CommandLine.Help.Ansi.OFF);
        return ExitCode.USAGE;
      }
      return execute((Action) parsed.subcommand().commandSpec().userObject());
    } catch (ParameterException e) {
      console.say("error: " + e.getMessage());
      CommandLine.UnmatchedArgumentException.printSuggestions(
          e, new PrintWriter(console.messages(), true, UTF_8));
      console.say("See '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return ExitCode.USAGE;
    } catch (UsageException e) {
      console.say("error: " + e.getMessage());
      return ExitCode.USAGE;
    }
  }

  private int execute(Action action) {
    try (Log log = Log.open(console, logFile)) {
      log.captureLogging();
      try {
        boolean done =
            action.run(
                new Call(pipelines, variables, new Surroundings(console, log, stopRequests)));
        console.checkResults();
        return done ? ExitCode.OK : ExitCode.SOFTWARE;
      } catch (Throwable e) {
        Failure failure = new Failure(e);
        console.say("error: " + failure.describe(console::redact));
        if (failure.isUsage()) {
          return ExitCode.USAGE;
        }
        console.say(log.record(e));
        return ExitCode.SOFTWARE;
      }
    }
  }
}
