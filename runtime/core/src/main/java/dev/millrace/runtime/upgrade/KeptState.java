package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.stream.Stream;

/** State that is restored, and goes on as if the job had never stopped. */
final class KeptState implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return versions
        .restored()
        .filter(pair -> pair.before().meansTheSameAs(pair.after()))
        .map(pair -> Change.of(pair.after(), Verdict.KEPT, "is kept", List.of()));
  }
}
