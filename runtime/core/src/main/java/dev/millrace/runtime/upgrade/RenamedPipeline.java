package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** A job is found by its name, on a cluster and in the state folder. */
final class RenamedPipeline implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return Stream.of(versions)
        .filter(
            both ->
                !both.before().state().isEmpty()
                    && !both.before().pipeline().equals(both.after().pipeline()))
        .map(
            both ->
                Change.of(
                    both.after().self(),
                    Verdict.DROPPED,
                    "the pipeline was named '%s', and 'job run' and 'job upgrade' find its state by that name"
                        .formatted(both.before().pipeline())));
  }
}
