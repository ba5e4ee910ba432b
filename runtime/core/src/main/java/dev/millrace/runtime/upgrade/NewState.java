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
    List<String> missed = UnseenRows.of(piece, before);
    String predicate =
        switch (piece.owner().kind()) {
          case SOURCE -> "is new, and starts as in a fresh job";
          case SINK -> "is new, and gets rows only from now";
          case VIEW, PIPELINE -> "is new: it starts empty, so it counts only from now";
        };
    return Change.of(piece, missed.isEmpty() ? Verdict.NEW : Verdict.INCOMPLETE, predicate, missed);
  }
}
