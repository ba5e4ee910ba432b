package dev.millrace.runtime.upgrade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Columns that a sink has gained or lost, or that have another type or place. */
final class SinkColumns implements Rule {
  /** Their readers may find a value by its place. */
  private static final Pattern BY_PLACE = Pattern.compile("(flink-)?csv|avro");

  @Override
  public Stream<Change> check(Versions versions) {
    return versions.sinks().flatMap(sink -> changes(sink).stream());
  }

  private static List<Change> changes(Versions.SinkPair sink) {
    Map<String, String> before = sink.before().columns();
    Map<String, String> after = sink.after().columns();
    List<Change> changes = new ArrayList<>();
    before.forEach(
        (name, type) -> {
          if (!after.containsKey(name)) {
            changes.add(
                change(sink, Verdict.BREAKS_READERS, "no longer has the column '" + name + "'"));
          } else if (!type.equals(after.get(name))) {
            changes.add(
                change(
                    sink,
                    Verdict.BREAKS_READERS,
                    "has '%s' as %s, where it was %s".formatted(name, after.get(name), type)));
          }
        });
    if (changes.isEmpty()
        && BY_PLACE.matcher(sink.after().format()).matches()
        && Collections.indexOfSubList(List.copyOf(after.keySet()), List.copyOf(before.keySet()))
            != 0) {
      changes.add(
          change(
              sink,
              Verdict.BREAKS_READERS,
              "has its columns in other places than " + before.keySet()));
    }
    after.keySet().stream()
        .filter(name -> !before.containsKey(name))
        .forEach(
            name -> changes.add(change(sink, Verdict.EXTENDED, "has a new column '" + name + "'")));
    return changes;
  }

  private static Change change(Versions.SinkPair sink, Verdict verdict, String predicate) {
    return Change.of(sink.owner(), verdict, sink.owner() + " " + predicate);
  }
}
