package dev.millrace.runtime.upgrade;

import java.util.Comparator;
import java.util.Locale;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonCreator;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonValue;

/** The part of a spec that a piece of state or a change belongs to. */
public record Owner(Kind kind, String name) implements Comparable<Owner> {
  /** In the order in which rows flow. */
  public enum Kind {
    PIPELINE,
    SOURCE,
    VIEW,
    SINK
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Owner parse(String stored) {
    String[] words = stored.split(" ", 2);
    return new Owner(Kind.valueOf(words[0].toUpperCase(Locale.ROOT)), words[1]);
  }

  @JsonValue
  String stored() {
    return word() + " " + name;
  }

  @Override
  public int compareTo(Owner other) {
    return Comparator.comparing(Owner::kind).thenComparing(Owner::name).compare(this, other);
  }

  @Override
  public String toString() {
    return word() + " '" + name + "'";
  }

  private String word() {
    return kind.name().toLowerCase(Locale.ROOT);
  }
}
