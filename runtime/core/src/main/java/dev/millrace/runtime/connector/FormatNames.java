package dev.millrace.runtime.connector;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.format.csv.Csv;
import dev.millrace.runtime.format.json.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The formats that a spec and Flink know by different names. */
final class FormatNames {
  /** By a spec's name, the identifier of Millrace's own factory. */
  private static final Map<String, String> OWN =
      Map.of("csv", Csv.IDENTIFIER, "json", Json.IDENTIFIER);

  private static final Map<String, String> FLINKS =
      Map.of("flink-csv", "csv", "flink-json", "json");

  /** The connectors whose format is only ever that of a value. */
  private static final Set<String> VALUE_FORMAT_ONLY = Set.of("upsert-kafka");

  private static final List<String> PREFIXES = List.of("", "key.", "value.");

  private FormatNames() {}

  /** The endpoint's options and format, as Flink's factories know them. */
  static Map<String, String> forFlink(Endpoint endpoint) {
    Map<String, String> formats = formats(endpoint);
    Map<String, String> options = new LinkedHashMap<>();
    endpoint.options().forEach((key, value) -> options.put(flinkKey(key, formats), value));
    formats.forEach((prefix, format) -> options.put(prefix + "format", identifier(format)));
    return options;
  }

  /** Puts the identifiers and keys of Millrace's formats back into a spec's words. */
  static String inSpecWords(String text) {
    String result = text;
    for (Map.Entry<String, String> own : OWN.entrySet()) {
      result = result.replaceAll("(?<![\\w/-])" + own.getValue() + "(?![\\w-])", own.getKey());
    }
    return result;
  }

  /** The spec's names of the endpoint's formats, by the prefix under which Flink looks for each. */
  static Map<String, String> formats(Endpoint endpoint) {
    Map<String, String> formats = new LinkedHashMap<>();
    for (String prefix : PREFIXES) {
      String format = endpoint.options().get(prefix + "format");
      if (format != null) {
        formats.put(prefix, format);
      }
    }
    if (endpoint.format() != null) {
      formats.put(
          VALUE_FORMAT_ONLY.contains(endpoint.connector()) ? "value." : "", endpoint.format());
    }
    return formats;
  }

  /** A value's options may be given with or without {@code value.}, whichever Flink wants. */
  private static String flinkKey(String key, Map<String, String> formats) {
    for (Map.Entry<String, String> format : formats.entrySet()) {
      String prefix = format.getKey();
      String name = format.getValue();
      for (String typedPrefix : prefix.equals("key.") ? List.of(prefix) : List.of("", "value.")) {
        for (String typedName : List.of(name, FLINKS.getOrDefault(name, name))) {
          String typed = typedPrefix + typedName + ".";
          if (key.startsWith(typed)) {
            return prefix + identifier(name) + "." + key.substring(typed.length());
          }
        }
      }
    }
    return key;
  }

  private static String identifier(String format) {
    return OWN.getOrDefault(format, FLINKS.getOrDefault(format, format));
  }
}
