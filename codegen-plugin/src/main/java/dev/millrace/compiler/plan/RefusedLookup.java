package dev.millrace.compiler.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.FlinkErrors;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the {@code as-of} of a lookup for rows that are updated. The plan shows that it is unsafe
 * only with the step that would take its rows back, which may be in a later view or a sink.
 */
final class RefusedLookup {
  private RefusedLookup() {}

  static boolean isCauseOf(Throwable failure) {
    return FlinkErrors.all(failure).contains("rows that are updated look up");
  }

  /** At the nearest lookup with updated rows that leads to the relation that failed to plan. */
  static Problem problem(Throwable failure, LoweredRelation failed, Spec spec, Updates updates) {
    String refusal = FlinkErrors.brief(failure);
    Deque<LoweredRelation> open = new ArrayDeque<>(List.of(failed));
    Set<String> seen = new HashSet<>();
    while (!open.isEmpty()) {
      LoweredRelation view = open.remove();
      Optional<JoinSpec> lookup =
          joinsOf(view, spec)
              .filter(JoinSpec::isLookup)
              .min(
                  Comparator.comparing(join -> !refusal.contains("look up '" + join.with() + "'")));
      if (lookup.isPresent() && updates.isUpdating(view)) {
        return ProblemKind.BAD_JOIN.at(
            requireNonNull(lookup.get().asOf()).location(), "in '" + view.id() + "', " + refusal);
      }
      updates.inputsOf(view).filter(input -> seen.add(input.id())).forEach(open::add);
    }
    return ProblemKind.BAD_JOIN.at(
        failed.name().location(), "in '" + failed.id() + "', " + refusal);
  }

  private static Stream<JoinSpec> joinsOf(LoweredRelation relation, Spec spec) {
    return spec.definitions().relations().stream()
        .filter(written -> written.name().value().equals(relation.id()))
        .flatMap(
            written ->
                written instanceof ViewSpec view && view.body() instanceof ViewSpec.Steps steps
                    ? steps.joins().stream()
                    : Stream.empty());
  }
}
