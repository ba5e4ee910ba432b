package dev.millrace.runtime;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The environment and the values of params that one start of a job was given. */
public final class Arguments {
  /** The name of the environment when none is chosen. */
  public static final String NO_ENVIRONMENT = "";

  private final String environment;
  private final Map<String, String> given;
  private final Map<String, String> variables;

  private Arguments(String environment, Map<String, String> given, Map<String, String> variables) {
    this.environment = environment;
    this.given = Map.copyOf(given);
    this.variables = Map.copyOf(variables);
  }

  /**
   * Gathers the arguments of one start.
   *
   * @param environment from {@code --env}; without it, {@code MILLRACE_ENV} decides
   * @param given from {@code --param}
   * @param variables the process's environment variables
   */
  public static Arguments of(
      PipelineInfo pipeline,
      @Nullable String environment,
      Map<String, String> given,
      Map<String, String> variables) {
    String chosen =
        environment != null ? environment : variables.getOrDefault("MILLRACE_ENV", NO_ENVIRONMENT);
    return new Arguments(chosen, given, variables);
  }

  public String environment() {
    return environment;
  }

  /** The param as it was typed, for an option. */
  public String text(Param<?> param) {
    return Optional.ofNullable(given.get(param.name()))
        .or(() -> Optional.ofNullable(variables.get(param.variable())))
        .or(() -> param.defaultIn(environment))
        .orElseThrow(() -> new UsageException("param '" + param.name() + "' has no value"));
  }

  /** The param as a quoted string of a JAAS configuration. */
  public String jaas(Param<?> param) {
    throw new UnsupportedOperationException();
  }

  /** The param as a typed value, for an expression. */
  public <T> T value(Param<T> param) {
    return param.javaType().cast(ParamValues.parse(text(param), param.type().getLogicalType()));
  }
}
