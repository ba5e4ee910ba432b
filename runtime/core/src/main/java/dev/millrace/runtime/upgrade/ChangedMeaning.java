package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** State that Flink restores, but that other rows or formulas have made. */
final class ChangedMeaning implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return versions
        .restored()
        .filter(pair -> !pair.before().meansTheSameAs(pair.after()))
        .map(
            pair ->
                Change.of(
                    pair.after(),
                    Verdict.CHANGED_MEANING,
                    "is kept under a changed meaning, and so mixes old results with new",
                    Differences.between(pair.before(), pair.after())));
  }
}
