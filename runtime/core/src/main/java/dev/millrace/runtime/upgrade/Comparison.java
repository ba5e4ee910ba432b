package dev.millrace.runtime.upgrade;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.UsageException;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What going from one version of a job to another does.
 *
 * @param changes sorted by owner, with the state that is kept
 */
public record Comparison(List<Change> changes) {
  private static final List<Rule> OF_STATE =
      List.of(
          new ChangedMode(),
          new ChangedMaxParallelism(),
          new ChangedFlink(),
          new KeptState(),
          new NewState(),
          new DroppedState(),
          new ChangedFunction(),
          new ChangedMeaning(),
          new IncompatibleState());
  private static final List<Rule> OF_RELEASES =
      List.of(
          new RenamedPipeline(),
          new AddedOrRemovedSink(),
          new SinkColumns(),
          new SinkArrangement());

  /** For a start, which has the state in hand. */
  public static Comparison ofState(Inventory before, Inventory after) {
    return by(OF_STATE.stream(), before, after);
  }

  /** For a build, which also guards those who read the sinks. */
  public static Comparison ofReleases(Inventory before, Inventory after) {
    return by(Stream.concat(OF_STATE.stream(), OF_RELEASES.stream()), before, after);
  }

  public boolean isBreaking() {
    return changes.stream().anyMatch(Change::isBreaking);
  }

  /** All but the state that is kept. */
  public List<Change> news() {
    return changes.stream().filter(change -> change.verdict() != Verdict.KEPT).toList();
  }

  /**
   * Lets a start go on, and returns the lines to tell its user.
   *
   * @param saved names the saved state
   * @param otherwise the ways out, apart from accepting
   * @throws UsageException if state would be lost or misread, and that is not accepted
   */
  public List<String> permit(boolean isAccepted, String saved, String otherwise) {
    if (isBreaking() && !isAccepted) {
      throw new UsageException(
          "%s does not fit this job:\n%s\nGive --accept-state-changes to go on with all the state that still fits, or %s."
              .formatted(
                  saved,
                  changes.stream()
                      .filter(Change::isBreaking)
                      .map(Comparison::item)
                      .collect(joining("\n")),
                  otherwise));
    }
    return news().stream().map(Comparison::item).toList();
  }

  private static String item(Change change) {
    return "- " + change;
  }

  private static Comparison by(Stream<Rule> rules, Inventory before, Inventory after) {
    Versions versions = new Versions(before, after);
    return new Comparison(
        rules
            .flatMap(rule -> rule.check(versions))
            .sorted(Comparator.comparing(Change::owner))
            .toList());
  }
}
