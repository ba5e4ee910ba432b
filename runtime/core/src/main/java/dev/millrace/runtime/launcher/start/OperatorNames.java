package dev.millrace.runtime.launcher.start;

import dev.millrace.runtime.plan.PlannedStep;
import java.util.List;
import java.util.Objects;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;

/**
 * Puts the spec's names before the planner's, as in {@code totals: GroupAggregate[7]}, for Flink's
 * web UI, logs and metrics. State goes by ids, so it is not affected.
 */
final class OperatorNames {
  private static final int MOST_RELATIONS = 3;

  private OperatorNames() {}

  static void give(StreamGraph graph, List<PlannedStep> steps) {
    for (PlannedStep step : steps) {
      if (step.is("table-source-scan") || (step.relations().isEmpty() && !step.is("sink"))) {
        continue;
      }
      String label = labelOf(step);
      for (Transformation<?> operator : step.operators()) {
        // Exchanges become edges, and a sink's writer and committer have its name already.
        StreamNode node = graph.getStreamNode(operator.getId());
        if (node != null && !node.getOperatorName().startsWith("Sink: " + label)) {
          rename(node, label + ": ");
        }
      }
    }
  }

  /** A filter or projection lies between relations, and goes by the one that it ends in. */
  private static String labelOf(PlannedStep step) {
    List<String> relations = step.relations();
    if (step.is("sink")) {
      return step.tableName();
    }
    if (step.is("calc")) {
      return relations.get(relations.size() - 1);
    }
    return relations.size() <= MOST_RELATIONS
        ? String.join(", ", relations)
        : String.join(", ", relations.subList(0, MOST_RELATIONS)) + ", ...";
  }

  private static void rename(StreamNode node, String prefix) {
    String name = node.getOperatorName();
    node.setOperatorDescription(
        prefix + Objects.requireNonNullElse(node.getOperatorDescription(), name));
    try {
      FieldUtils.writeField(node, "operatorName", prefix + name, true);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }
}
