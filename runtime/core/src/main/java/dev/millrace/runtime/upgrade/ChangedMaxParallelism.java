package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** Flink cannot cut saved state into another number of parts. */
final class ChangedMaxParallelism implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return Stream.of(versions)
        .filter(
            both ->
                both.before().mode().equals(both.after().mode())
                    && !both.before().state().isEmpty()
                    && both.before().maxParallelism() != both.after().maxParallelism())
        .map(
            both ->
                Change.of(
                    both.after().self(),
                    Verdict.INCOMPATIBLE,
                    "pipeline.max-parallelism was %s and is now %s, so no state can be restored"
                        .formatted(both.before().maxParallelism(), both.after().maxParallelism())));
  }
}
