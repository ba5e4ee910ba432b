package dev.millrace.runtime.plan;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;

/** A step of a planned job, in either mode, for those who describe or measure it. */
public final class PlannedStep {
  private final PlanGraph.Node node;
  private final List<PlannedStep> inputs;
  private final List<String> relations;
  private final List<Transformation<?>> operators;

  private PlannedStep(
      PlanGraph.Node node,
      List<PlannedStep> inputs,
      List<String> relations,
      List<Transformation<?>> operators) {
    this.node = node;
    this.inputs = inputs;
    this.relations = relations;
    this.operators = operators;
  }

  /** Every step, each after its inputs. */
  static List<PlannedStep> of(PlanGraph graph, Attribution attribution, Translation translation) {
    Map<PlanGraph.Node, PlannedStep> steps = new HashMap<>();
    for (PlanGraph.Node node : graph.nodes()) {
      steps.put(
          node,
          new PlannedStep(
              node,
              node.inputs.stream().map(steps::get).toList(),
              attribution.relationsOf(node),
              translation.operatorsOf(node)));
    }
    return graph.nodes().stream().map(steps::get).toList();
  }

  /** Flink's name for it, such as {@code group-aggregate} or {@code hash-join}. */
  public String kind() {
    return node.kind();
  }

  public boolean is(String... kinds) {
    return node.is(kinds);
  }

  /** In Flink's words, such as {@code Exchange(distribution=[single])}. */
  public String description() {
    return node.description();
  }

  /** The name of the source or sink of a scan, a lookup or a sink. */
  public String tableName() {
    return node.tableName();
  }

  /** The whole path of that table, quoted. */
  public String table() {
    return node.table();
  }

  /** What the compiled plan of a streaming job says of it. A batch job has none. */
  public JsonNode json() {
    return node.json;
  }

  public List<PlannedStep> inputs() {
    return inputs;
  }

  /** The sources and views that it comes from, in the order of the flow. */
  public List<String> relations() {
    return relations;
  }

  /** What runs it, the last operator first. */
  public List<Transformation<?>> operators() {
    return operators;
  }
}
