package dev.millrace.runtime.upgrade;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Two versions of a job, with what belongs together in them. */
record Versions(Inventory before, Inventory after) {
  /** The same thing in both. */
  record Pair<T>(T before, T after) {}

  /** A sink in both, under its present name. */
  record SinkPair(Owner owner, SinkShape before, SinkShape after) {}

  /** Whether something about the whole job costs all its state, which is then said only once. */
  boolean loseEverything() {
    return !before.mode().equals(after.mode()) || before.maxParallelism() != after.maxParallelism();
  }

  /** The pieces that Flink will restore. */
  Stream<Pair<Piece>> restored() {
    return after.state().stream()
        .flatMap(piece -> before.withId(piece.id()).map(old -> new Pair<>(old, piece)).stream());
  }

  /** The pieces that are still there, but under another id. */
  Stream<Pair<Piece>> replaced() {
    return unrestored(after, before)
        .flatMap(
            piece -> counterpart(piece, before, after).map(old -> new Pair<>(old, piece)).stream());
  }

  Stream<Piece> added() {
    return unrestored(after, before).filter(piece -> counterpart(piece, before, after).isEmpty());
  }

  Stream<Piece> removed() {
    return unrestored(before, after).filter(piece -> counterpart(piece, after, before).isEmpty());
  }

  Stream<SinkPair> sinks() {
    return after.sinks().entrySet().stream()
        .flatMap(
            sink ->
                sameSink(sink, before)
                    .map(old -> new SinkPair(sink(sink.getKey()), old, sink.getValue()))
                    .stream());
  }

  /** The sinks of one version that the other lacks. */
  static Stream<Owner> sinksOnlyIn(Inventory one, Inventory other) {
    return one.sinks().entrySet().stream()
        .filter(sink -> sameSink(sink, other).isEmpty())
        .map(sink -> sink(sink.getKey()));
  }

  private Stream<Piece> unrestored(Inventory one, Inventory other) {
    return loseEverything()
        ? Stream.empty()
        : one.state().stream().filter(piece -> other.withId(piece.id()).isEmpty());
  }

  /** Finds in one version what became of, or came before, a piece of the other. */
  private Optional<Piece> counterpart(Piece piece, Inventory one, Inventory other) {
    return unrestored(one, other)
        .filter(
            candidate ->
                candidate.step().equals(piece.step())
                    && candidate.owner().kind() == piece.owner().kind())
        .filter(candidate -> !Collections.disjoint(namesOf(candidate), namesOf(piece)))
        .findFirst();
  }

  private static List<String> namesOf(Piece piece) {
    return List.of(piece.owner().name(), piece.firstName());
  }

  private static Optional<SinkShape> sameSink(Map.Entry<String, SinkShape> sink, Inventory other) {
    return Optional.ofNullable(other.sinks().get(sink.getKey()))
        .or(
            () ->
                other.sinks().entrySet().stream()
                    .filter(candidate -> firstName(candidate).equals(firstName(sink)))
                    .map(Map.Entry::getValue)
                    .findFirst());
  }

  private static String firstName(Map.Entry<String, SinkShape> sink) {
    return sink.getValue().firstName().isEmpty() ? sink.getKey() : sink.getValue().firstName();
  }

  private static Owner sink(String name) {
    return new Owner(Owner.Kind.SINK, name);
  }
}
