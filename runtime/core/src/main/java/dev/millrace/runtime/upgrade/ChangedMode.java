package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** A batch job has no state, and writes its sinks in another way. */
final class ChangedMode implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return Stream.of(versions)
        .filter(both -> !both.before().mode().equals(both.after().mode()))
        .map(
            both ->
                Change.of(
                    both.after().self(),
                    Verdict.INCOMPATIBLE,
                    "the mode was %s and is now %s, so no state is carried over"
                        .formatted(both.before().mode(), both.after().mode())));
  }
}
