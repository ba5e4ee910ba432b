package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.util.TimeUtils;

/** The changes to a compiled plan that give single steps their own settings. */
final class StreamingEdits {
  private static final Pattern ANCHOR =
      Pattern.compile("`[^`]*`\\.`" + Planning.ANCHORS + "`\\.`(.*)`");

  private StreamingEdits() {}

  static Map<String, PlanGraph.Node> anchorsOf(PlanGraph graph) {
    Map<String, PlanGraph.Node> anchors = new HashMap<>();
    graph.sinks().forEach(sink -> anchorName(sink).ifPresent(name -> anchors.put(name, sink)));
    return anchors;
  }

  static void expire(PlanGraph graph, List<Planning.Lifetime> lifetimes) {
    Map<String, PlanGraph.Node> anchors = anchorsOf(graph);
    Set<PlanGraph.Node> done = new HashSet<>();
    for (Planning.Lifetime lifetime : lifetimes) {
      Set<PlanGraph.Node> between =
          PlanGraph.leadingTo(List.of(requireNonNull(anchors.get(lifetime.output()))));
      between.removeAll(PlanGraph.leadingTo(lifetime.inputs().stream().map(anchors::get).toList()));
      between.stream().filter(done::add).forEach(node -> expire(node, lifetime.duration()));
    }
  }

  static void removeAnchors(PlanGraph graph) {
    graph.sinks().removeIf(sink -> anchorName(sink).isPresent());
  }

  /**
   * Gives each temporal join every version of its table, and nothing else. In Flink 2.2.1 it would
   * miss those that arrive out of order, which a deduplication passes over, and take the old half
   * of an update, which another reader may need, for a deletion.
   */
  static void keepVersionsWhole(PlanGraph graph) {
    for (PlanGraph.Node node : graph.nodes()) {
      if (node.is("temporal-join")) {
        PlanGraph.Node shuffle = node.inputs.get(1);
        PlanGraph.Node versions = shuffle.inputs.get(0);
        node.inputs.set(
            1,
            shuffle.copyAfter(
                undeduplicated(versions)
                    .orElse(versions.followedBy("drop-update-before", "DropUpdateBefore"))));
      }
    }
  }

  /** The same steps without the deduplication that they follow, if they follow one. */
  private static Optional<PlanGraph.Node> undeduplicated(PlanGraph.Node step) {
    if (step.is("calc")) {
      return step.json.path("condition").isNull()
          ? undeduplicated(step.inputs.get(0)).map(step::copyAfter)
          : Optional.empty();
    }
    return step.is("deduplicate")
            && step.json.path("keepLastRow").asBoolean()
            && step.inputs.get(0).is("exchange")
        ? Optional.of(step.inputs.get(0).inputs.get(0))
        : Optional.empty();
  }

  /** Windows, interval joins and temporal joins clear their own state as time passes. */
  private static void expire(PlanGraph.Node node, Duration lifetime) {
    String millis = lifetime.toMillis() + " ms";
    node.json.path("state").forEach(state -> ((ObjectNode) state).put("ttl", millis));
    if (node.is("over-aggregate")) {
      node.settings().put(ExecutionConfigOptions.IDLE_STATE_RETENTION.key(), millis);
    }
    if (node.json.has("state") || node.is("over-aggregate")) {
      String described = ", stateTtl=[" + TimeUtils.formatWithHighestUnit(lifetime) + "])";
      node.json.put(
          "description", node.json.path("description").asText().replaceFirst("\\)$", described));
    }
  }

  private static Optional<String> anchorName(PlanGraph.Node sink) {
    Matcher name = ANCHOR.matcher(sink.table());
    return name.matches() ? Optional.of(name.group(1)) : Optional.empty();
  }
}
