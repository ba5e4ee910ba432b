package dev.millrace.runtime.upgrade;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * One finding of a {@link Comparison}.
 *
 * @param owner under its present name, if it still exists
 * @param step as in {@link Piece}, or nothing if this is not about one piece of state
 * @param summary a sentence that names the owner
 * @param details what differs, a line each
 */
public record Change(
    Owner owner, String step, Verdict verdict, String summary, List<String> details) {
  static Change of(Piece piece, Verdict verdict, String predicate, List<String> details) {
    return new Change(piece.owner(), piece.step(), verdict, piece + " " + predicate, details);
  }

  static Change of(Owner owner, Verdict verdict, String summary) {
    return new Change(owner, "", verdict, summary, List.of());
  }

  public boolean isBreaking() {
    return verdict.isBreaking();
  }

  @Override
  public String toString() {
    return summary + details.stream().map(line -> "\n  " + line).collect(joining());
  }
}
