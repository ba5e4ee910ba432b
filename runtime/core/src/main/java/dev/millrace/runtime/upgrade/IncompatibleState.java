package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** State that is now stored in another way. */
final class IncompatibleState implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return versions
        .replaced()
        .map(
            pair ->
                Change.of(
                    pair.after(),
                    Verdict.INCOMPATIBLE,
                    "cannot be restored, and starts again from nothing",
                    Stream.concat(
                            Differences.between(pair.before(), pair.after()).stream(),
                            UnseenRows.of(pair.after(), versions.before()).stream())
                        .toList()));
  }
}
