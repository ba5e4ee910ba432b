package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.stream.Stream;

/** State that nothing keeps any more. */
final class DroppedState implements Rule {
  @Override
  public Stream<Change> check(Versions versions) {
    return versions
        .removed()
        .map(piece -> Change.of(piece, Verdict.DROPPED, "is dropped", renaming(piece, versions)));
  }

  private static List<String> renaming(Piece gone, Versions versions) {
    return versions
        .added()
        .filter(
            piece ->
                piece.step().equals(gone.step())
                    && piece.layout().equals(gone.layout())
                    && piece.meansTheSameAs(gone))
        .limit(1)
        .map(
            piece ->
                "if it is now %s, 'renamed-from: %s' there keeps it"
                    .formatted(piece.owner(), gone.firstName()))
        .toList();
  }
}
