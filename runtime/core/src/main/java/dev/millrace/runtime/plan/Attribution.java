package dev.millrace.runtime.plan;

import dev.millrace.runtime.plan.Alignment.Pair;
import dev.millrace.runtime.plan.Declarations.Declared;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.flink.table.api.Table;

/**
 * Says which view each step of a plan comes from.
 *
 * <p>A join, aggregate, window, rank or the like is found again in a {@link PartedPlan}, where its
 * view is known. A shuffle or a local aggregate goes with the step that it prepares, and a
 * watermark with its source. Flink merges filters and projections across views, so each of those
 * has all the views that it lies between.
 */
final class Attribution {
  private final Declarations declarations;
  private final Map<String, Set<String>> sinks;
  private final Skeleton skeleton = new Skeleton();
  private final Map<PlanGraph.Node, List<PlanGraph.Node>> readers = new HashMap<>();
  private final Map<PlanGraph.Node, Set<String>> owners = new HashMap<>();
  private final Set<String> withSteps = new HashSet<>();

  /**
   * Attributes the steps that the graph has now.
   *
   * @param sinks the relations that each sink reads, by the sink's {@link PlanGraph.Node#table}
   * @param planner see {@link PartedPlan#of}; a job with one view to tell apart does not need it
   */
  Attribution(
      PlanGraph graph,
      Declarations declarations,
      Map<String, Set<String>> sinks,
      Function<List<Table>, PlanGraph> planner) {
    this.declarations = declarations;
    this.sinks = sinks;
    List<PlanGraph.Node> steps = new ArrayList<>();
    for (PlanGraph.Node node : graph.nodes()) {
      node.inputs.forEach(
          input -> readers.computeIfAbsent(input, unused -> new ArrayList<>()).add(node));
      if (Skeleton.has(node) && !node.is("sink", "table-source-scan")) {
        steps.add(node);
      }
    }
    Collections.reverse(steps);
    List<String> views =
        declarations.all().stream().filter(view -> !view.isRowByRow()).map(Declared::name).toList();
    if (views.size() < 2) {
      steps.forEach(step -> give(step, views));
    } else if (!steps.isEmpty()) {
      new Search(PartedPlan.of(declarations, skeleton, planner)).find(graph, steps);
    }
  }

  /**
   * The sources or views of a step; for a sink, the one that it reads. A step that keeps state has
   * exactly one, unless several views compute the very same and share it: they are then sorted by
   * name. There are none for a table that no view declares.
   */
  List<String> relationsOf(PlanGraph.Node node) {
    if (node.is("sink")) {
      return List.copyOf(sinks.getOrDefault(node.table(), Set.of()));
    }
    if (node.is("table-source-scan")) {
      return List.of(node.tableName());
    }
    if (Skeleton.completesSource(node) || isReadBy(node, "changelog-normalize")) {
      return relationsOf(Skeleton.atOrBefore(node));
    }
    if (Skeleton.isRowByRow(node)) {
      List<String> before = relationsOf(Skeleton.atOrBefore(node));
      return isReadBy(node, "watermark-assigner") ? before : between(before, node);
    }
    Set<String> own = owners.get(node);
    return List.copyOf(own != null ? own : relationsAfter(node));
  }

  private boolean isReadBy(PlanGraph.Node node, String kind) {
    return !Skeleton.has(node)
        && readers.getOrDefault(node, List.of()).stream().anyMatch(reader -> reader.is(kind));
  }

  /** In the order of the flow, and without the views that only some of the step's readers have. */
  private List<String> between(List<String> before, PlanGraph.Node step) {
    Set<String> common = new HashSet<>(declarations.leadingTo(relationsAfter(step)));
    stepsAfter(step).forEach(after -> common.retainAll(branchOf(step, after)));
    Set<String> found = new LinkedHashSet<>(before);
    Set<String> passable = new HashSet<>(before);
    Set<String> ends = relationsAfter(step);
    for (Declared view : declarations.all()) {
      if (common.contains(view.name()) && !Collections.disjoint(view.inputs(), passable)) {
        if (!withSteps.contains(view.name())) {
          passable.add(view.name());
          found.add(view.name());
        } else if (ends.contains(view.name())) {
          found.add(view.name());
        }
      }
    }
    return List.copyOf(found);
  }

  /**
   * The relations that lead to a later step, on the side of a join or union that this one is on.
   */
  private Set<String> branchOf(PlanGraph.Node step, PlanGraph.Node after) {
    List<String> views = relationsOf(after);
    for (PlanGraph.Node outer : after.is("union") ? stepsAfter(after) : Set.<PlanGraph.Node>of()) {
      if (outer.is("union") && relationsOf(outer).equals(views)) {
        return branchOf(step, outer);
      }
    }
    List<PlanGraph.Node> sides = sidesOf(after);
    List<String> operands =
        views.size() == 1 && sides.size() > 1 ? declarations.operandsOf(views.get(0)) : List.of();
    if (operands.size() != sides.size()) {
      return declarations.leadingTo(views);
    }
    Set<String> branch = new HashSet<>();
    for (int side = 0; side < sides.size(); side++) {
      for (PlanGraph.Node node = sides.get(side); !Skeleton.has(node); node = node.inputs.get(0)) {
        if (node == step) {
          branch.addAll(declarations.leadingTo(List.of(operands.get(side))));
        }
      }
    }
    branch.addAll(views);
    return branch;
  }

  /** A union of three views can be a union of a union. */
  private List<PlanGraph.Node> sidesOf(PlanGraph.Node step) {
    List<PlanGraph.Node> sides = new ArrayList<>();
    for (PlanGraph.Node input : step.inputs) {
      PlanGraph.Node inner = Skeleton.atOrBefore(input);
      boolean isPart =
          step.is("union") && inner.is("union") && relationsOf(inner).equals(relationsOf(step));
      sides.addAll(isPart ? sidesOf(inner) : List.of(input));
    }
    return sides;
  }

  private Set<String> relationsAfter(PlanGraph.Node node) {
    Set<String> found = new TreeSet<>();
    stepsAfter(node).forEach(after -> found.addAll(relationsOf(after)));
    return found;
  }

  private Set<PlanGraph.Node> stepsAfter(PlanGraph.Node node) {
    Set<PlanGraph.Node> found = new LinkedHashSet<>();
    for (PlanGraph.Node reader : readers.getOrDefault(node, List.of())) {
      found.addAll(Skeleton.has(reader) ? Set.of(reader) : stepsAfter(reader));
    }
    return found;
  }

  private void give(PlanGraph.Node node, Collection<String> views) {
    if (!views.isEmpty()) {
      owners.computeIfAbsent(node, unused -> new TreeSet<>()).addAll(views);
      withSteps.addAll(views);
    }
  }

  /** Walks both plans back from their sinks. */
  private final class Search {
    private final PartedPlan parted;
    private final Alignment alignment;
    private final Set<PlanGraph.Node> found = new HashSet<>();
    private final Set<List<Object>> walked = new HashSet<>();

    Search(PartedPlan parted) {
      this.parted = parted;
      this.alignment = new Alignment(skeleton, parted::isNeedless);
    }

    /** The steps come last first. */
    void find(PlanGraph graph, List<PlanGraph.Node> steps) {
      for (PlanGraph.Node twin : parted.graph().sinks()) {
        for (PlanGraph.Node sink : graph.sinks()) {
          if (sinks.containsKey(sink.table()) && sink.table().equals(twin.table())) {
            walk(new Pair(sink, twin), Set.copyOf(relationsOf(sink)));
          }
        }
      }
      // The optimizer can move a semi join ahead of another view's join.
      for (PlanGraph.Node step : steps) {
        if (!owners.containsKey(step)) {
          List<PlanGraph.Node> left =
              parted.graph().nodes().stream()
                  .filter(twin -> !found.contains(twin) && !parted.ownersOf(twin).isEmpty())
                  .filter(twin -> twin.kind().equals(step.kind()) || step.kind().endsWith("join"))
                  .filter(twin -> Skeleton.familyOf(twin).equals(Skeleton.familyOf(step)))
                  .toList();
          if (!left.isEmpty() && !step.is("union")) {
            PlanGraph.Node twin = alignment.best(step, left).twin();
            give(step, parted.ownersOf(twin));
            found.add(twin);
            walk(new Pair(step, twin), parted.ownersOf(twin));
          }
        }
      }
    }

    /** Of the views that share a twin, only those that lead to its readers are meant. */
    private void walk(Pair pair, Set<String> after) {
      if (!walked.add(List.of(pair, after))) {
        return;
      }
      Alignment.Choice choice = alignment.of(pair);
      Set<String> views = new TreeSet<>();
      if (choice.isMatch()) {
        found.add(pair.twin());
        views.addAll(parted.ownersOf(pair.twin()));
        if (views.size() > 1) {
          views.retainAll(declarations.leadingTo(after));
        }
        give(pair.real(), views);
      }
      choice.next().forEach(next -> walk(next, views.isEmpty() ? after : views));
    }
  }
}
