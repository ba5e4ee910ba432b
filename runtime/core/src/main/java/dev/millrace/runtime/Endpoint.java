package dev.millrace.runtime;

import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a source or sink is, in the spec's words.
 *
 * @param options the connector's and the format's options, under the names that the spec uses
 */
public record Endpoint(String connector, @Nullable String format, Map<String, String> options)
    implements Serializable {
  public static Endpoint of(String connector) {
    return new Endpoint(connector, null, Map.of());
  }

  public Endpoint format(String format) {
    return new Endpoint(connector, format, options);
  }

  public Endpoint option(String key, String value) {
    Map<String, String> all = new LinkedHashMap<>(options);
    all.put(key, value);
    return new Endpoint(connector, format, Collections.unmodifiableMap(all));
  }

  /** Leaves out the options, which may hold secrets. */
  @Override
  public String toString() {
    return format == null ? connector : connector + " (" + format + ")";
  }
}
