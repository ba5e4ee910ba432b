package dev.millrace.runtime.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Plans without the steps that the optimizer moves and merges freely, such as filters and shuffles.
 * What is left, from scans over joins and aggregates to sinks, has the shape that the views give
 * it.
 */
final class Skeleton {
  private final Map<List<Object>, Integer> numbers = new HashMap<>();
  private final Map<PlanGraph.Node, Integer> shapes = new HashMap<>();

  static boolean has(PlanGraph.Node node) {
    return !isRowByRow(node) && !preparesInput(node) && !completesSource(node);
  }

  static boolean isRowByRow(PlanGraph.Node node) {
    return node.is("calc", "async-calc");
  }

  /** Whether it is there for the sake of the step that reads it, as a batch job's sorts are. */
  static boolean preparesInput(PlanGraph.Node node) {
    return node.is("exchange", "expand", "mini-batch-assigner", "incremental-group-aggregate")
        || node.kind().startsWith("local-")
        || node.json.path("type").asText().equals("sort");
  }

  static boolean completesSource(PlanGraph.Node node) {
    return node.is("watermark-assigner", "changelog-normalize", "drop-update-before");
  }

  /** The nearest steps of the skeleton before this one. A union of unions counts as one. */
  static List<PlanGraph.Node> inputsOf(PlanGraph.Node node) {
    return node.inputs.stream()
        .map(Skeleton::atOrBefore)
        .flatMap(
            input ->
                node.is("union") && input.is("union") ? inputsOf(input).stream() : Stream.of(input))
        .toList();
  }

  static PlanGraph.Node atOrBefore(PlanGraph.Node node) {
    PlanGraph.Node found = node;
    while (!has(found)) {
      found = found.inputs.get(0);
    }
    return found;
  }

  /** What a step does, whichever way the optimizer has chosen to do it. */
  static String familyOf(PlanGraph.Node node) {
    String kind = node.kind();
    if (node.is("sink", "table-source-scan")) {
      return node.table();
    }
    if (kind.matches("over-aggregate|.*rank|.*deduplicate|.*limit")) {
      return "rank";
    }
    if (kind.endsWith("join")) {
      boolean onlyFilters = node.description().matches("(?s).*joinType=\\[Left(Semi|Anti)Join].*");
      return node.inputs.size() + (onlyFilters ? "-way semi join" : "-way join");
    }
    return kind.replaceFirst(".*-(aggregate|sort)", "$1");
  }

  /** A number that two steps share if they, and all the steps before them, are of one family. */
  int shapeOf(PlanGraph.Node node) {
    Integer known = shapes.get(node);
    if (known != null) {
      return known;
    }
    List<Object> shape =
        List.of(familyOf(node), inputsOf(node).stream().map(this::shapeOf).toList());
    int number = numbers.computeIfAbsent(shape, unused -> numbers.size());
    shapes.put(node, number);
    return number;
  }
}
