package dev.millrace.compiler.resolve;

import dev.millrace.compiler.lower.ViewLowering;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The relations of a pipeline, each after those that it reads. What an included file defines and
 * nothing uses is left out.
 */
public final class RelationOrder {
  private final Problems problems;
  private final Map<String, RelationSpec> byName = new LinkedHashMap<>();
  private final Set<String> ordered = new LinkedHashSet<>();
  private final Set<String> trail = new LinkedHashSet<>();
  private final List<String> rejecting = new ArrayList<>();
  private final Set<String> used;

  public RelationOrder(Spec spec, Problems problems) {
    this.problems = problems;
    for (RelationSpec relation : spec.definitions().relations()) {
      if (relation.name().value().equals(RelationSpec.REJECTS)) {
        problems.add(
            ProblemKind.NAME_CLASH
                .at(
                    relation.name().location(),
                    "'rejects' is the built-in relation of rejected rows")
                .hint("choose another name"));
      } else {
        byName.put(relation.name().value(), relation);
      }
    }
    List<Text> written = spec.sinks().stream().map(SinkSpec::from).toList();
    List<Text> own =
        byName.values().stream()
            .map(RelationSpec::name)
            .filter(name -> name.location().file().equals(spec.file()))
            .toList();
    List<Text> roots = Stream.concat(own.stream(), written.stream()).toList();
    Set<String> wanted = reachedFrom(roots);
    byName.values().stream()
        .filter(relation -> wanted.contains(relation.name().value()) && mayReject(relation))
        .forEach(relation -> rejecting.add(relation.name().value()));
    roots.forEach(this::visit);
    this.used = reachedFrom(written);
  }

  /** Their names, with {@code rejects} after all that can reject, if something reads it. */
  public List<String> names() {
    return List.copyOf(ordered);
  }

  /** Empty for {@code rejects}. */
  public Optional<RelationSpec> spec(String name) {
    return Optional.ofNullable(byName.get(name));
  }

  /** Whether some sink is made of this relation. */
  public boolean isUsed(String name) {
    return used.contains(name);
  }

  private static boolean mayReject(RelationSpec relation) {
    return relation.checks().reject() != null
        || (relation instanceof ViewSpec view
            && view.late() != null
            && view.late().value() == ViewSpec.Late.REJECT);
  }

  private List<Text> inputsOf(Text name) {
    if (name.value().equals(RelationSpec.REJECTS)) {
      return rejecting.stream().map(input -> new Text(input, name.location())).toList();
    }
    return byName.get(name.value()) instanceof ViewSpec view
        ? ViewLowering.inputsOf(view)
        : List.of();
  }

  private Set<String> reachedFrom(List<Text> roots) {
    Set<String> reached = new HashSet<>();
    Deque<Text> open = new ArrayDeque<>(roots);
    while (!open.isEmpty()) {
      Text name = open.pop();
      if (reached.add(name.value())) {
        open.addAll(inputsOf(name));
      }
    }
    return reached;
  }

  private void visit(Text reference) {
    String name = reference.value();
    if (ordered.contains(name)
        || !(byName.containsKey(name) || name.equals(RelationSpec.REJECTS))) {
      return;
    }
    if (!trail.add(name)) {
      List<String> cycle =
          Stream.concat(trail.stream().dropWhile(other -> !other.equals(name)), Stream.of(name))
              .toList();
      problems.add(
          ProblemKind.CYCLE
              .at(reference.location(), "the views form a cycle: " + String.join(" -> ", cycle))
              .hint(
                  cycle.contains(RelationSpec.REJECTS)
                      ? "a view that reads 'rejects' cannot reject rows itself"
                      : ""));
      return;
    }
    inputsOf(reference).forEach(this::visit);
    trail.remove(name);
    ordered.add(name);
  }
}
