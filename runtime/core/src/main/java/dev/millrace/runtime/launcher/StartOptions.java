package dev.millrace.runtime.launcher;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.start.Start;
import dev.millrace.runtime.upgrade.RestoreGuard;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What every command takes that plans a job. */
final class StartOptions {
  @Parameters(paramLabel = "NAME", description = "The pipeline.")
  String name = "";

  @Option(names = "--param", paramLabel = "NAME=VALUE", description = "A param's value.")
  Map<String, String> params = new LinkedHashMap<>();

  @Option(names = "--env", paramLabel = "ENV", description = "One of the spec's environments.")
  @Nullable String environment;

  @Option(names = "-D", paramLabel = "KEY=VALUE", description = "A Flink setting.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(names = "--parallelism", paramLabel = "N", description = "Tasks for each step.")
  @Nullable Integer parallelism;

  @Option(
      names = "--accept-state-changes",
      description = "Go on from saved state even if some of it is lost, or changes its meaning.")
  boolean acceptsStateChanges;

  Start resolve(Pipelines pipelines, Map<String, String> variables) {
    Pipeline pipeline = pipelines.named(name);
    for (Param<?> param : pipeline.info().params()) {
      if (param.isSecret() && params.containsKey(param.name())) {
        throw new UsageException(
            "param '%s' is secret, and other users can see a command line; %s"
                .formatted(param.name(), Arguments.waysToGive(param)));
      }
    }
    return new Start(
        pipeline, Arguments.of(pipeline.info(), environment, params, variables), commandLine());
  }

  private Configuration commandLine() {
    Configuration all = Configuration.fromMap(settings);
    if (parallelism != null) {
      if (parallelism < 1 || parallelism > Transformation.UPPER_BOUND_MAX_PARALLELISM) {
        throw new UsageException(
            "--parallelism must be from 1 to " + Transformation.UPPER_BOUND_MAX_PARALLELISM);
      }
      all.set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    }
    if (acceptsStateChanges) {
      all.set(RestoreGuard.ACCEPT, true);
      all.set(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE, true);
    }
    return all;
  }
}
