package dev.millrace.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The environment and the values of params that one start of a job was given. */
public final class Arguments {
  /** The name of the environment when none is chosen. */
  public static final String NO_ENVIRONMENT = "";

  private static final String ENVIRONMENT_VARIABLE = "MILLRACE_ENV";
  private static final String FILE_SUFFIX = "_FILE";
  private static final int LARGEST_SECRET_FILE = 1 << 20;

  private final String environment;
  private final Map<String, String> given;
  private final Map<String, String> variables;

  private Arguments(String environment, Map<String, String> given, Map<String, String> variables) {
    this.environment = environment;
    this.given = Map.copyOf(given);
    this.variables = Map.copyOf(variables);
  }

  /**
   * Gathers the arguments of one start. A param without a value is an error only once it is read,
   * since some are needed in one environment alone.
   *
   * @param environment from {@code --env}; without it, {@code MILLRACE_ENV} decides
   * @param given from {@code --param}
   * @param variables the process's environment variables
   * @throws UsageException if a name is unknown, or a given value is not of its param's type
   */
  public static Arguments of(
      PipelineInfo pipeline,
      @Nullable String environment,
      Map<String, String> given,
      Map<String, String> variables) {
    Arguments arguments = new Arguments(choose(pipeline, environment, variables), given, variables);
    Map<String, Param<?>> params = new LinkedHashMap<>();
    pipeline.params().forEach(param -> params.put(param.name(), param));
    for (String name : given.keySet()) {
      Param<?> param = params.get(name);
      if (param == null) {
        throw new UsageException(UnknownName.message("param", name, params.keySet()));
      }
      arguments.find(param).ifPresent(text -> parse(param, text));
    }
    return arguments;
  }

  public String environment() {
    return environment;
  }

  /** The param as it was typed, for an option. */
  public String text(Param<?> param) {
    String text = find(param).orElseThrow(() -> missing(param));
    parse(param, text);
    return text;
  }

  /** The param as a quoted string of a JAAS configuration. */
  public String jaas(Param<?> param) {
    return '"' + insideJaas(param) + '"';
  }

  /** The param as part of a string whose quotes the JAAS configuration has already. */
  public String insideJaas(Param<?> param) {
    return escapeForJaas(text(param));
  }

  /** The param as a typed value, for an expression. */
  public <T> T value(Param<T> param) {
    return param.javaType().cast(parse(param, text(param)));
  }

  /** The param as it was typed, if it has a value. */
  public Optional<String> find(Param<?> param) {
    return Optional.ofNullable(given.get(param.name()))
        .or(() -> param.isSecret() ? secretFromFile(param) : Optional.empty())
        .or(() -> Optional.ofNullable(variables.get(param.variable())))
        .or(() -> param.defaultIn(environment));
  }

  /** Tells the user how to give a param its value. */
  public static String waysToGive(Param<?> param) {
    return param.isSecret()
        ? "set " + param.variable() + ", or name a file in " + param.variable() + FILE_SUFFIX
        : "give --param " + param.name() + "=VALUE, or set " + param.variable();
  }

  /** Text as it stands between the quotes of a JAAS string, where a line break would end it. */
  public static String escapeForJaas(String text) {
    return text.replace("\\", "\\\\")
        .replace("\"", "\\\"")
        .replace("\n", "\\n")
        .replace("\r", "\\r");
  }

  private static String choose(
      PipelineInfo pipeline, @Nullable String option, Map<String, String> variables) {
    // The variable is set for a whole machine, which may also run pipelines without environments.
    String fallback =
        pipeline.environments().isEmpty()
            ? NO_ENVIRONMENT
            : variables.getOrDefault(ENVIRONMENT_VARIABLE, NO_ENVIRONMENT);
    String chosen = option == null ? fallback : option;
    if (!chosen.equals(NO_ENVIRONMENT) && !pipeline.environments().contains(chosen)) {
      throw new UsageException(
          (option == null ? ENVIRONMENT_VARIABLE + ": " : "")
              + UnknownName.message("environment", chosen, pipeline.environments()));
    }
    return chosen;
  }

  private Optional<String> secretFromFile(Param<?> param) {
    String variable = param.variable() + FILE_SUFFIX;
    String file = variables.get(variable);
    if (file == null) {
      return Optional.empty();
    }
    if (variables.containsKey(param.variable())) {
      throw new UsageException(
          "both " + param.variable() + " and " + variable + " are set; keep one of them");
    }
    try (InputStream in = new FileInputStream(file)) {
      byte[] bytes = in.readNBytes(LARGEST_SECRET_FILE + 1);
      if (bytes.length > LARGEST_SECRET_FILE) {
        throw new UsageException(variable + " names " + file + ", which is larger than 1 MiB");
      }
      // Editors and echo add these, and nobody means them as part of a password.
      return Optional.of(new String(bytes, UTF_8).replaceAll("\\A\uFEFF|\\r?\\n\\z", ""));
    } catch (IOException e) {
      throw new UsageException(
          "cannot read the file that " + variable + " names: " + e.getMessage());
    }
  }

  private static Object parse(Param<?> param, String text) {
    // The JVM puts this character in place of bytes that it cannot decode.
    if (text.indexOf('\uFFFD') >= 0) {
      throw new UsageException(
          "param '%s' holds bytes that could not be read as text; give it in UTF-8, under a locale such as LC_ALL=C.UTF-8"
              .formatted(param.name()));
    }
    try {
      return ParamValues.parse(text, param.type().getLogicalType());
    } catch (IllegalArgumentException e) {
      String value = param.isSecret() ? "what was given" : "'" + text + "'";
      throw new UsageException(
          "param '" + param.name() + "' cannot be " + value + ": " + e.getMessage());
    }
  }

  private static UsageException missing(Param<?> param) {
    return new UsageException("param '" + param.name() + "' has no value; " + waysToGive(param));
  }
}
