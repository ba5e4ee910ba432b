package dev.millrace.compiler.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An entry of {@code environments}. */
public record EnvironmentSpec(
    Text name,
    List<Named> params,
    @Nullable CheckpointSpec checkpoint,
    List<Named> flink,
    List<Change> sources,
    List<Change> sinks) {

  /** What an environment changes of a source or sink. */
  public record Change(
      Text table,
      @Nullable Text connector,
      @Nullable Text format,
      boolean removesFormat,
      List<Named> options,
      List<Text> removedOptions) {

    public EndpointSpec applyTo(EndpointSpec base) {
      Map<String, Named> merged = new LinkedHashMap<>();
      base.options().forEach(option -> merged.put(option.name().value(), option));
      options.forEach(option -> merged.put(option.name().value(), option));
      removedOptions.forEach(option -> merged.remove(option.value()));
      return new EndpointSpec(
          connector != null ? connector : base.connector(),
          format != null || removesFormat ? format : base.format(),
          List.copyOf(merged.values()));
    }
  }
}
