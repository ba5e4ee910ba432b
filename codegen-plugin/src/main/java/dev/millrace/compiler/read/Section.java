package dev.millrace.compiler.read;

import java.util.List;
import java.util.Locale;

/** The keys that each kind of mapping takes. A test holds the JSON Schema equal to these. */
public enum Section implements Keys {
  SPEC(
      "millrace name description version mode time-zone max-delay checkpoint include params"
          + " functions sources views sinks flink environments"),
  CHECKPOINT("every dir"),
  PARAM("type default example secret description"),
  ENVIRONMENT("params checkpoint flink sources sinks"),
  OVERRIDE("connector format options"),
  SOURCE(
      "description connector format options columns primary-key watermark checks on-error renamed-from"),
  COLUMN("type metadata expression description"),
  WATERMARK("on delay idle"),
  VIEW(
      "description sql union from as join unnest where deduplicate window group-by aggregate having"
          + " select except distinct top order-by limit checks on-error late state-ttl renamed-from"),
  JOIN("with as on type as-of state-ttl"),
  UNNEST("of as keep-empty"),
  DEDUPLICATE("key keep by"),
  WINDOW("type on size every gap offset"),
  TOP("n per order-by rank"),
  SINK(
      "description from connector format options columns primary-key trust-key partition-by if-exists renamed-from");

  private final String keys;

  Section(String keys) {
    this.keys = keys;
  }

  @Override
  public List<String> keys() {
    return List.of(keys.split(" "));
  }

  @Override
  public String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
