package dev.millrace.runtime;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.table.types.DataType;

/**
 * A value that a job reads when it starts.
 *
 * @param defaults the default's text by environment, under the empty name for all others
 * @param <T> the Java type of the value
 */
public record Param<T>(
    String name,
    Class<T> javaType,
    DataType type,
    Map<String, String> defaults,
    boolean isSecret,
    String description) {

  public static <T> Param<T> of(String name, Class<T> javaType, DataType type) {
    return new Param<>(name, javaType, type, Map.of(), false, "");
  }

  public Param<T> withDefault(String text) {
    return withDefaultIn(Arguments.NO_ENVIRONMENT, text);
  }

  public Param<T> withDefaultIn(String environment, String text) {
    Map<String, String> all = new HashMap<>(defaults);
    all.put(environment, text);
    return new Param<>(name, javaType, type, Map.copyOf(all), isSecret, description);
  }

  public Param<T> withDescription(String description) {
    return new Param<>(name, javaType, type, defaults, isSecret, description);
  }

  public Param<T> secret() {
    return new Param<>(name, javaType, type, defaults, true, description);
  }

  public Optional<String> defaultIn(String environment) {
    return Optional.ofNullable(
        defaults.getOrDefault(environment, defaults.get(Arguments.NO_ENVIRONMENT)));
  }

  /** The environment variable that can give the value. */
  public String variable() {
    return variableOf(name);
  }

  public static String variableOf(String name) {
    return "MILLRACE_" + name.toUpperCase(Locale.ROOT).replace('-', '_');
  }
}
