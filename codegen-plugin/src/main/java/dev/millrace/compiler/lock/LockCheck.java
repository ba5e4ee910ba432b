package dev.millrace.compiler.lock;

import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.resolve.Environments;
import dev.millrace.runtime.upgrade.Change;
import dev.millrace.runtime.upgrade.Comparison;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Lock;
import dev.millrace.runtime.upgrade.Verdict;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Compares a pipeline with its lock file, in each environment that both have. */
public final class LockCheck {
  private final CompiledPipeline pipeline;
  private final LockFile file;
  private final Problems problems;
  private final Places places;

  private LockCheck(CompiledPipeline pipeline, LockFile file, Problems problems) {
    this.pipeline = pipeline;
    this.file = file;
    this.problems = problems;
    this.places = new Places(pipeline);
  }

  /** Takes a pipeline that has no errors. */
  public static void check(CompiledPipeline pipeline, Path project, Problems problems) {
    LockCheck check = new LockCheck(pipeline, LockFile.of(pipeline.spec(), project), problems);
    problems.check(() -> check.file.read().ifPresentOrElse(check::compare, check::suggest));
  }

  private void suggest() {
    if (pipeline.inventories().values().stream().anyMatch(Inventory::hasStatefulViews)) {
      problems.add(
          ProblemKind.NO_LOCK
              .at(
                  pipeline.spec().name().location(),
                  "'" + pipeline.spec().name() + "' keeps state, and has no lock file")
              .hint(
                  "when you release it, 'mvn millrace:lock' lets later builds say whether an edit keeps that state"));
    }
  }

  private void compare(Lock lock) {
    int locked = lock.job().version();
    if (pipeline.spec().version() < locked) {
      throw ProblemKind.OLD_VERSION
          .at(
              places.topLevel("version"),
              "this is version %s, but %s records version %s"
                  .formatted(pipeline.spec().version(), file.shown(), locked))
          .hint("to go back to an older spec, give it 'version: %s'".formatted(locked + 1))
          .abandon();
    }
    Set<String> said = new HashSet<>();
    lock.byEnvironment()
        .forEach(
            (environment, before) -> {
              Inventory after = pipeline.inventories().get(environment);
              if (after != null) {
                Comparison.ofReleases(before, after).news().stream()
                    .filter(change -> said.add(change.summary()))
                    .forEach(
                        change ->
                            problems.add(
                                problem(
                                    change,
                                    places.of(change, before, after),
                                    Environments.in(environment),
                                    locked)));
              }
            });
  }

  private Problem problem(Change change, Location place, String where, int locked) {
    boolean isRaised = pipeline.spec().version() > locked;
    List<String> hints = new ArrayList<>(change.details());
    ProblemKind kind;
    if (!change.isBreaking()) {
      kind =
          change.verdict() == Verdict.INCOMPLETE
              ? ProblemKind.INCOMPLETE_STATE
              : ProblemKind.CHANGED_SINCE_LOCK;
    } else if (isRaised) {
      kind = ProblemKind.UPGRADE_LOSES;
    } else {
      kind = ProblemKind.BREAKING_CHANGE;
      hints.add("undo the edit, or set 'version: %s' if you mean it".formatted(locked + 1));
    }
    String message =
        (change.isBreaking() && isRaised ? "in an upgrade from version " + locked + ", " : "")
            + change.summary()
            + where;
    return kind.at(place, message).hint(String.join("\n", hints));
  }
}
