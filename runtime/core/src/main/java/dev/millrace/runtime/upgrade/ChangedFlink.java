package dev.millrace.runtime.upgrade;

import java.util.stream.Stream;

/** Another release of Flink may store the same step in another way, which no plan shows. */
final class ChangedFlink implements Rule {

  @Override
  public Stream<Change> check(Versions versions) {

    return Stream.of(versions)
        .filter(
            both ->
                !both.before().state().isEmpty()
                    && !both.before().flink().equals(both.after().flink()))
        .map(
            both ->
                Change.of(
                    both.after().self(),
                    Verdict.CHANGED_MEANING,
                    "the state was saved by Flink %s, and Flink %s does not promise to read it the same way"
                        .formatted(both.before().flink(), both.after().flink())));
  }
}
