package dev.millrace.compiler.resolve;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.CheckpointSpec;
import dev.millrace.compiler.spec.EnvironmentSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Settings;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.internal.TableConfigValidation;
import org.jspecify.annotations.Nullable;

/** Checks a pipeline's settings, and writes the method that gives them. A wrong one is left out. */
public final class SettingsCode {
  /** Flink's settings that a key of the spec stands for. */
  private static final Map<String, String> OWN_KEYS =
      Map.of(
          "execution.runtime-mode",
          "mode",
          "table.local-time-zone",
          "time-zone",
          "table.exec.mini-batch.",
          "max-delay");

  private final Spec spec;
  private final Parameters parameters;
  private final Problems problems;

  private SettingsCode(Spec spec, Parameters parameters, Problems problems) {
    this.spec = spec;
    this.parameters = parameters;
    this.problems = problems;
  }

  public static Method of(Spec spec, Parameters parameters, Problems problems) {
    SettingsCode settings = new SettingsCode(spec, parameters, problems);
    Map<String, Code> byEnvironment = new LinkedHashMap<>();
    byEnvironment.put(
        Arguments.NO_ENVIRONMENT, settings.in(Arguments.NO_ENVIRONMENT, null, List.of()));
    for (EnvironmentSpec environment : spec.environments()) {
      String name = environment.name().value();
      byEnvironment.put(name, settings.in(name, environment.checkpoint(), environment.flink()));
    }
    Method.Local arguments = new Method.Local(Code.Variable.ARGUMENTS, Arguments.class, null);
    return Method.returning(
        "settings",
        List.of(arguments),
        Environments.choose(Code.Variable.ARGUMENTS, byEnvironment));
  }

  private Code in(String environment, @Nullable CheckpointSpec checkpoint, List<Named> flink) {
    Code code = Code.of(Settings.class, "defaults");
    Text zone = spec.timeZone();
    if (zone != null) {
      code = with(code, "timeZone", List.of(), zone, environment, value -> checkZone(zone, value));
    }
    if (spec.maxDelay() != null) {
      code = code.call("maxDelay", Code.duration(spec.maxDelay()));
    }
    code =
        checkpoints(
            code,
            Stream.of(checkpoint, spec.checkpoint()).filter(Objects::nonNull).toList(),
            environment);
    Map<String, Named> settings = new LinkedHashMap<>();
    Stream.concat(spec.flink().stream(), flink.stream())
        .forEach(setting -> settings.put(setting.name().value(), setting));
    for (Named setting : settings.values()) {
      code =
          with(
              code,
              "flink",
              List.of(setting.name().value()),
              setting.value(),
              environment,
              value -> checkSetting(setting, value));
    }
    return code;
  }

  /** What an environment leaves unsaid is as at the top level. */
  private Code checkpoints(Code settings, List<CheckpointSpec> layers, String environment) {
    if (!layers.isEmpty() && !layers.get(0).enabled()) {
      return settings.call("withoutCheckpoints");
    }
    Code timed =
        layers.stream()
            .map(CheckpointSpec::every)
            .filter(Objects::nonNull)
            .findFirst()
            .map(every -> settings.call("checkpointEvery", Code.duration(every)))
            .orElse(settings);
    return layers.stream()
        .map(CheckpointSpec::directory)
        .filter(Objects::nonNull)
        .findFirst()
        .map(
            directory ->
                with(
                    timed,
                    "checkpointDirectory",
                    List.of(),
                    directory,
                    environment,
                    value -> checkDirectory(directory, value)))
        .orElse(timed);
  }

  private Code with(
      Code settings,
      String method,
      List<String> key,
      Text text,
      String environment,
      Consumer<String> check) {
    return problems
        .attempt(
            () -> {
              Template template =
                  Template.of(text, Code.Variable.ARGUMENTS, parameters).withoutSecrets(text);
              template.params().stream()
                  .filter(param -> parameters.isMadeUp(param.name(), environment))
                  .findFirst()
                  .ifPresent(
                      param -> {
                        throw ProblemKind.MISSING_KEY
                            .at(
                                text.location(),
                                "the build cannot check this setting, since '"
                                    + param.name()
                                    + "' has no value")
                            .hint("give the param a 'default' or an 'example'")
                            .abandon();
                      });
              check.accept(parameters.standInText(text, environment));
              return settings.call(method, key, template.code());
            })
        .orElse(settings);
  }

  private static void checkZone(Text text, String zone) {
    String near =
        Suggestions.nearest(zone, ZoneId.getAvailableZoneIds())
            .filter(name -> name.contains("/"))
            .map(name -> "did you mean '" + name + "'?")
            .orElse("such as Europe/Berlin, UTC or GMT+08:00");
    FlinkErrors.guard(
        () -> {
          TableConfigValidation.validateTimeZone(zone);
          return ZoneId.of(zone);
        },
        failure ->
            ProblemKind.BAD_VALUE.at(text.location(), "no time zone '" + zone + "'").hint(near));
  }

  private static void checkDirectory(Text text, String directory) {
    if (!directory.matches("[A-Za-z][A-Za-z0-9+.-]+:/.*[^/].*")) {
      throw ProblemKind.BAD_VALUE
          .at(text.location(), "a checkpoint directory needs a scheme and a path")
          .hint("such as file:///var/checkpoints or s3://bucket/checkpoints")
          .abandon();
    }
  }

  private void checkSetting(Named setting, String value) {
    String key = setting.name().value();
    OWN_KEYS.forEach(
        (prefix, own) -> {
          if (key.startsWith(prefix)) {
            throw ProblemKind.CONFLICTING_KEYS
                .at(setting.name().location(), "'" + key + "' follows from the spec")
                .hint("use the top-level key '" + own + "'")
                .abandon();
          }
        });
    LiteralSecrets.check(
        setting, setting.value().value(), "keep it in the cluster's own configuration");
    ConfigOption<?> option = FlinkSettings.BY_KEY.get(key);
    if (option != null) {
      FlinkErrors.guard(
          () -> Configuration.fromMap(Map.of(key, value)).getOptional(option),
          failure ->
              ProblemKind.BAD_VALUE
                  .at(setting.value().location(), "'" + key + "' cannot be '" + value + "'")
                  .hint(FlinkErrors.brief(failure)));
    } else {
      // Plugins have settings of their own, so only a near miss is worth a word.
      Suggestions.nearest(key, FlinkSettings.BY_KEY.keySet())
          .ifPresent(
              near ->
                  problems.add(
                      ProblemKind.UNKNOWN_SETTING
                          .at(setting.name().location(), "Flink has no setting '" + key + "'")
                          .hint("did you mean '" + near + "'?")));
    }
  }
}
