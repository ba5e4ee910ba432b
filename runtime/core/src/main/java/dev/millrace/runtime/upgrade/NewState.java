package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.stream.Stream;

/** State that the job did not have before. */
final class NewState implements Rule {
  @Override
  public Stream<Change> check(Versions versions) {
    return versions.added().map(piece -> of(piece, versions.before()));
  }

  private static Change of(Piece piece, Inventory before) {
    List<String> missed =
        piece.follows().stream()
            .flatMap(id -> before.withId(id).stream())
            .map(NewState::missed)
            .toList();
    String predicate =
        switch (piece.owner().kind()) {
          case SOURCE -> "is new, and starts as in a fresh job";
          case SINK -> "is new, and gets rows only from now";
          case VIEW, PIPELINE -> "is new: it starts empty, so it counts only from now";
        };
    return Change.of(piece, missed.isEmpty() ? Verdict.NEW : Verdict.INCOMPLETE, predicate, missed);
  }

  private static String missed(Piece earlier) {
    return earlier.step().equals("position")
        ? "%s ends and is not read again, so only a fresh start gives it those rows"
            .formatted(earlier.owner())
        : "%s will take back rows that it never saw, so only a fresh start makes its results whole"
            .formatted(earlier);
  }
}
