package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.plan.Declarations.Declared;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.apache.flink.table.api.Table;

/**
 * A job planned once more, never to be run, with a sink after each view that does more than filter
 * and compute. The optimizer moves nothing past a sink, so here each step is plainly one view's.
 */
final class PartedPlan {
  private final Skeleton skeleton;
  private final Function<List<Table>, PlanGraph> planner;
  private final PlanGraph graph;
  private final Map<String, Table> tables = new HashMap<>();
  private final Map<String, Integer> wholeShapes = new HashMap<>();
  private final Map<PlanGraph.Node, Set<String>> owners = new HashMap<>();

  /**
   * Plans the job in parts.
   *
   * @param planner plans the job with a sink for each of these tables, after its other sinks
   */
  static PartedPlan of(
      Declarations declarations, Skeleton skeleton, Function<List<Table>, PlanGraph> planner) {
    List<Declared> views = declarations.all().stream().filter(view -> !view.isRowByRow()).toList();
    try {
      return new PartedPlan(declarations, skeleton, views, planner);
    } catch (RuntimeException | AssertionError someViewNeedsItsReader) {
      views = thoseThatPlan(declarations, planner);
      return new PartedPlan(declarations, skeleton, views, planner);
    }
  }

  private PartedPlan(
      Declarations declarations,
      Skeleton skeleton,
      List<Declared> views,
      Function<List<Table>, PlanGraph> planner) {
    this.skeleton = skeleton;
    this.planner = planner;
    this.graph = planner.apply(outputsOf(views));
    views.forEach(view -> tables.put(view.name(), view.outputs().get(0)));
    Map<String, Set<PlanGraph.Node>> prefixes = new LinkedHashMap<>();
    Map<String, List<PlanGraph.Node>> parts = new LinkedHashMap<>();
    int next = graph.sinks().size() - outputsOf(views).size();
    for (Declared view : views) {
      List<PlanGraph.Node> ends = graph.sinks().subList(next, next + view.outputs().size());
      next += ends.size();
      Set<PlanGraph.Node> prefix = PlanGraph.leadingTo(ends);
      List<PlanGraph.Node> own = new ArrayList<>(prefix);
      own.removeIf(node -> !Skeleton.has(node) || node.is("sink", "table-source-scan"));
      List<String> earlier =
          declarations.leadingTo(view.inputs()).stream().filter(parts::containsKey).toList();
      earlier.forEach(name -> own.removeAll(requireNonNull(prefixes.get(name))));
      for (String name : earlier) {
        // Flink merges some steps, such as window functions, into the projection that reads them.
        for (PlanGraph.Node original : requireNonNull(parts.get(name))) {
          if (!prefix.contains(original)) {
            copyOf(original, own)
                .ifPresent(
                    copy -> {
                      own.remove(copy);
                      give(copy, name);
                    });
          }
        }
      }
      own.forEach(node -> give(node, view.name()));
      prefixes.put(view.name(), prefix);
      parts.put(view.name(), own);
    }
  }

  PlanGraph graph() {
    return graph;
  }

  /** More than one view if they compute the very same. */
  Set<String> ownersOf(PlanGraph.Node node) {
    return owners.getOrDefault(node, Set.of());
  }

  /**
   * Whether the job as a whole does without an aggregate, since the view before it has one row for
   * each group already. Batch jobs do not know that past a sink. It takes planning both views
   * again.
   */
  boolean isNeedless(PlanGraph.Node node) {
    if (!Skeleton.familyOf(node).equals("aggregate")) {
      return false;
    }
    Optional<String> view = ownersOf(node).stream().findFirst();
    Optional<String> before = ownersOf(Skeleton.inputsOf(node).get(0)).stream().findFirst();
    return view.isPresent()
        && before.isPresent()
        && !view.equals(before)
        && wholeShapeOf(view.get()) == wholeShapeOf(before.get());
  }

  /** Of a view with all that leads to it, planned in one piece. */
  private int wholeShapeOf(String view) {
    return wholeShapes.computeIfAbsent(
        view,
        unused -> {
          List<PlanGraph.Node> sinks =
              planner.apply(List.of(requireNonNull(tables.get(view)))).sinks();
          return skeleton.shapeOf(Skeleton.inputsOf(sinks.get(sinks.size() - 1)).get(0));
        });
  }

  private void give(PlanGraph.Node node, String view) {
    owners.computeIfAbsent(node, unused -> new TreeSet<>()).add(view);
  }

  private Optional<PlanGraph.Node> copyOf(
      PlanGraph.Node original, List<PlanGraph.Node> candidates) {
    return candidates.stream()
        .filter(node -> skeleton.shapeOf(node) == skeleton.shapeOf(original))
        .filter(node -> orderOf(node).equals(orderOf(original)))
        .findFirst();
  }

  /** Tells a window function from the ranks, which are of its family. */
  private static String orderOf(PlanGraph.Node node) {
    return Skeleton.familyOf(node).equals("rank")
        ? node.description().replaceFirst("(?s)(window#?\\d*|select)=\\[.*", "")
        : "";
  }

  /**
   * Some views make a step only together with their reader, as when one numbers rows and the next
   * keeps the first. The reader then has the steps of both.
   */
  private static List<Declared> thoseThatPlan(
      Declarations declarations, Function<List<Table>, PlanGraph> planner) {
    List<Declared> views = new ArrayList<>();
    Set<String> incomplete = new HashSet<>();
    for (Declared view : declarations.all()) {
      if (!view.isRowByRow() || view.inputs().stream().anyMatch(incomplete::contains)) {
        views.add(view);
        try {
          var unused = planner.apply(outputsOf(views));
        } catch (RuntimeException | AssertionError needsItsReader) {
          views.remove(view);
          incomplete.add(view.name());
        }
      }
    }
    return views;
  }

  private static List<Table> outputsOf(List<Declared> views) {
    return views.stream().flatMap(view -> view.outputs().stream()).toList();
  }
}
