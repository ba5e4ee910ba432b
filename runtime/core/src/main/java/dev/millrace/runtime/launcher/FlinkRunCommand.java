package dev.millrace.runtime.launcher;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.ClusterPlans;
import dev.millrace.runtime.launcher.console.Failure;
import dev.millrace.runtime.launcher.console.Secrets;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.FlinkRuntimeException;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/**
 * The job jar under {@code flink run} or in application mode. The process and its streams are
 * Flink's, so a failure is thrown rather than printed.
 */
final class FlinkRunCommand {
  private FlinkRunCommand() {}

  static void run(Pipelines pipelines, Map<String, String> variables, List<String> arguments) {
    StartOptions options = new StartOptions();
    Secrets secrets = Secrets.NONE;
    try {
      parse(options, arguments);
      Start start = options.resolve(pipelines, variables);
      secrets = start.secrets();
      Configuration cluster =
          Configuration.fromMap(
              StreamExecutionEnvironment.getExecutionEnvironment().getConfiguration().toMap());
      Plan plan = Launcher.onLargeStack(() -> ClusterPlans.plan(start, cluster));
      StreamExecutionEnvironment.getExecutionEnvironment(start.settingsOn(cluster))
          .execute(plan.graph());
    } catch (Exception e) {
      throw safeToShow(e, secrets);
    }
  }

  private static void parse(StartOptions options, List<String> arguments) {
    try {
      new CommandLine(options).setExpandAtFiles(false).parseArgs(arguments.toArray(String[]::new));
    } catch (ParameterException e) {
      throw new UsageException(e.getMessage() + "; the jar takes a pipeline's name and options");
    }
  }

  /**
   * Application mode looks among the causes to learn how the job ended, so they stay if they can.
   */
  private static RuntimeException safeToShow(Exception thrown, Secrets secrets) {
    Failure failure = new Failure(thrown);
    String message = failure.describe(secrets::redact);
    if (failure.isUsage()) {
      return new UsageException(message);
    }
    String trace = ExceptionUtils.stringifyException(thrown);
    String redacted = secrets.redact(trace);
    return redacted.equals(trace)
        ? new FlinkRuntimeException(message, thrown)
        : new FlinkRuntimeException(message, new FlinkRuntimeException(redacted));
  }
}
