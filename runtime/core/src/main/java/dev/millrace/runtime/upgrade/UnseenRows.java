package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.stream.Stream;

/** Says what a piece of state that starts empty will never learn, and cannot be right without. */
final class UnseenRows {
  private UnseenRows() {}

  static List<String> of(Piece piece, Inventory before) {
    Stream<String> ofJoin =
        piece.step().matches("(temporal )?join.*") && !before.state().isEmpty()
            ? Stream.of(
                "rows from before the upgrade are not read again, so new rows will not match them until a fresh start")
            : Stream.empty();
    return Stream.concat(
            ofJoin,
            piece.follows().stream()
                .flatMap(id -> before.withId(id).stream())
                .map(UnseenRows::from))
        .toList();
  }

  private static String from(Piece earlier) {
    return earlier.step().equals("position")
        ? "%s ends and is not read again, so only a fresh start gives it those rows"
            .formatted(earlier.owner())
        : "%s will take back rows that it never saw, so only a fresh start makes its results whole"
            .formatted(earlier);
  }
}
