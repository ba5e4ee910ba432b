package dev.millrace.runtime.upgrade;

import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What tells a sink's rows apart, and how they are written. */
final class SinkArrangement implements Rule {
  @Override
  public Stream<Change> check(Versions versions) {
    return versions
        .sinks()
        .flatMap(
            sink ->
                Stream.of(
                        compare(sink, "key", shape -> String.join(", ", shape.key())),
                        compare(sink, "partitions", shape -> String.join(", ", shape.partitions())),
                        compare(sink, "connector", SinkShape::connector),
                        compare(sink, "format", SinkShape::format))
                    .flatMap(Optional::stream));
  }

  private static Optional<Change> compare(
      Versions.SinkPair sink, String what, Function<SinkShape, String> part) {
    String before = part.apply(sink.before());
    String after = part.apply(sink.after());
    return before.equals(after)
        ? Optional.empty()
        : Optional.of(
            Change.of(
                sink.owner(),
                Verdict.BREAKS_READERS,
                "%s has changed its %s from %s to %s"
                    .formatted(sink.owner(), what, shown(before), shown(after))));
  }

  private static String shown(String value) {
    return value.isEmpty() ? "none" : "(" + value + ")";
  }
}
