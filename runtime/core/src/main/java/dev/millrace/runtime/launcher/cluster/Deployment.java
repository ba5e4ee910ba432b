package dev.millrace.runtime.launcher.cluster;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Param;
import dev.millrace.runtime.launcher.start.Plan;
import dev.millrace.runtime.launcher.start.Start;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Lock;
import dev.millrace.runtime.upgrade.RestoreGuard;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.GlobalConfiguration;
import org.apache.flink.streaming.api.graph.StreamGraph;

/**
 * What a job on a cluster says of itself, among its parameters, for {@code job upgrade} to read.
 *
 * @param options those that it was started with, quoted for a shell, without any that are secret
 */
public record Deployment(Inventory inventory, String options) {
  private static final String INVENTORY = "millrace.inventory";
  private static final String OPTIONS = "millrace.options";

  static Deployment of(Start start, Plan plan) {
    List<String> words = new ArrayList<>();
    String environment = start.arguments().environment();
    if (!environment.isEmpty()) {
      words.addAll(List.of("--env", environment));
    }
    for (Param<?> param : start.info().params()) {
      start
          .arguments()
          .find(param)
          .filter(
              value ->
                  !param.isSecret() && !param.defaultIn(environment).equals(Optional.of(value)))
          .ifPresent(value -> words.addAll(List.of("--param", param.name() + "=" + value)));
    }
    new TreeMap<>(start.commandLine().toMap())
        .forEach(
            (key, value) -> {
              if (!GlobalConfiguration.isSensitive(key)
                  && !key.startsWith("execution.state-recovery.")
                  && !key.equals(RestoreGuard.ACCEPT.key())) {
                words.addAll(List.of("-D", key + "=" + value));
              }
            });
    return new Deployment(
        plan.job().inventory(),
        start.secrets().redact(words.stream().map(word -> " " + quoted(word)).collect(joining())));
  }

  /** Empty for a job that Millrace did not start. */
  static Optional<Deployment> in(Map<String, String> parameters) {
    return Optional.ofNullable(parameters.get(INVENTORY))
        .map(
            text ->
                new Deployment(
                    RestoreGuard.read(text, "the running job's description"),
                    parameters.getOrDefault(OPTIONS, "")));
  }

  /** The command that starts this job again. */
  public String command(URI cluster, String savepoint) {
    return "job submit %s --cluster %s --from-savepoint %s%s"
        .formatted(quoted(inventory.pipeline()), cluster, quoted(savepoint), options);
  }

  void attachTo(StreamGraph graph) {
    ExecutionConfig config = graph.getExecutionConfig();
    Configuration parameters = Configuration.fromMap(config.getGlobalJobParameters().toMap());
    parameters.setString(INVENTORY, Lock.of(inventory).text());
    parameters.setString(OPTIONS, options);
    config.setGlobalJobParameters(parameters);
  }

  private static String quoted(String word) {
    return word.matches("[\\w./:=@%+,-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }
}
