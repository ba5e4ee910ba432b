package dev.millrace.runtime.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.NullNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/**
 * Runs filters and projections that follow each other as one operator, and drops those that do
 * nothing. The borders between relations leave many such steps, and each builds a row of its own.
 *
 * <p>An expression is still computed for the very rows that it was, and once for each, since it may
 * count them or stop the job. What is left of a run of steps has the number of the last.
 */
final class Fusion {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  /** Each filter nests the condition deeper, and a plan's JSON has a limit to that. */
  private static final int MOST_STEPS = 16;

  private Fusion() {}

  /** Leaves the steps that {@code stays} holds for as they are. */
  static void apply(PlanGraph graph, Predicate<PlanGraph.Node> stays) {
    Map<PlanGraph.Node, Integer> readers = new HashMap<>();
    graph
        .nodes()
        .forEach(node -> node.inputs.forEach(input -> readers.merge(input, 1, Integer::sum)));
    Map<PlanGraph.Node, Integer> lengths = new HashMap<>();
    Predicate<PlanGraph.Node> isLoose = node -> node.is("calc") && !stays.test(node);
    for (PlanGraph.Node step : graph.nodes()) {
      if (isLoose.test(step)) {
        step.json.set("condition", allOf(conditionsIn(step.json.path("condition"))));
        PlanGraph.Node before = step.inputs.get(0);
        int length = lengths.getOrDefault(before, 1) + 1;
        if (isLoose.test(before)
            && readers.getOrDefault(before, 0) == 1
            && length <= MOST_STEPS
            && fit(before, step)) {
          absorb(before, step);
          lengths.put(step, length);
        }
      }
    }
    for (PlanGraph.Node step : graph.nodes()) {
      step.inputs.replaceAll(
          input -> isLoose.test(input) && doesNothing(input) ? input.inputs.get(0) : input);
    }
    for (PlanGraph.Node step : graph.nodes()) {
      // Flink refuses a step that only renames columns, and a union needs their names.
      if (step.is("calc") && passesRowsOn(step)) {
        step.json.set("condition", condition("LITERAL").put("value", true));
      }
    }
  }

  /**
   * Whether each value that the first step computes would be computed just as often in the second.
   */
  private static boolean fit(PlanGraph.Node first, PlanGraph.Node second) {
    List<JsonNode> inside = new ArrayList<>(columnsIn(second.json.path("condition")));
    List<JsonNode> whole = new ArrayList<>();
    for (JsonNode value : second.json.path("projection")) {
      (isColumn(value) ? whole : inside).addAll(columnsIn(value));
    }
    JsonNode values = first.json.path("projection");
    return IntStream.range(0, values.size())
        .allMatch(
            index ->
                isColumn(values.get(index))
                    || (uses(inside, index) == 0
                        && (values.get(index).path("kind").asText().equals("LITERAL")
                            || (uses(whole, index) == 1 && !filters(second)))));
  }

  private static void absorb(PlanGraph.Node first, PlanGraph.Node second) {
    JsonNode values = first.json.path("projection");
    ArrayNode projection = JSON.arrayNode();
    for (JsonNode value : second.json.path("projection")) {
      projection.add(
          isColumn(value) ? values.get(indexOf(value)).deepCopy() : renumbered(value, values));
    }
    JsonNode earlier = first.json.path("condition");
    JsonNode later = renumbered(second.json.path("condition"), values);
    second.json.set("projection", projection);
    // An AND goes on to its second operand after a NULL.
    second.json.set(
        "condition",
        filters(first) && filters(second)
            ? allOf(List.of(call("POSTFIX", "$IS TRUE$1", List.of(earlier)), later))
            : filters(first) ? earlier : later);
    second.json.put("description", second.description() + " after " + first.description());
    second.inputs.set(0, first.inputs.get(0));
  }

  private static JsonNode renumbered(JsonNode expression, JsonNode values) {
    JsonNode copy = expression.deepCopy();
    for (JsonNode column : columnsIn(copy)) {
      ((ObjectNode) column).put("inputIndex", indexOf(values.get(indexOf(column))));
    }
    return copy;
  }

  /** Without the filter that only keeps the optimizer from sharing a view's state. */
  private static List<JsonNode> conditionsIn(JsonNode condition) {
    if (!condition.isObject() || condition.path("systemName").asText().equals("only_for")) {
      return List.of();
    }
    if (!condition.path("internalName").asText().equals("$AND$1")) {
      return List.of(condition);
    }
    List<JsonNode> parts = new ArrayList<>();
    condition.path("operands").forEach(part -> parts.addAll(conditionsIn(part)));
    return parts;
  }

  private static JsonNode allOf(List<JsonNode> conditions) {
    return switch (conditions.size()) {
      case 0 -> NullNode.instance;
      case 1 -> conditions.get(0);
      default -> call("BINARY", "$AND$1", conditions).put("type", "BOOLEAN");
    };
  }

  private static ObjectNode call(String syntax, String name, List<JsonNode> operands) {
    ObjectNode call = condition("CALL").put("syntax", syntax).put("internalName", name);
    call.putArray("operands").addAll(operands);
    return call;
  }

  private static ObjectNode condition(String kind) {
    return JSON.objectNode().put("kind", kind).put("type", "BOOLEAN NOT NULL");
  }

  private static boolean doesNothing(PlanGraph.Node step) {
    return passesRowsOn(step) && outputOf(step).equals(outputOf(step.inputs.get(0)));
  }

  private static boolean passesRowsOn(PlanGraph.Node step) {
    JsonNode values = step.json.path("projection");
    return !filters(step)
        && values.size() == PlanTypes.fieldsOf(outputOf(step.inputs.get(0))).size()
        && IntStream.range(0, values.size())
            .allMatch(index -> isColumn(values.get(index)) && indexOf(values.get(index)) == index);
  }

  private static JsonNode outputOf(PlanGraph.Node step) {
    return step.json.path("outputType");
  }

  private static boolean filters(PlanGraph.Node step) {
    return step.json.path("condition").isObject();
  }

  private static List<JsonNode> columnsIn(JsonNode expression) {
    return expression.findParents("inputIndex");
  }

  private static long uses(List<JsonNode> columns, int index) {
    return columns.stream().filter(column -> indexOf(column) == index).count();
  }

  private static boolean isColumn(JsonNode value) {
    return value.path("kind").asText().equals("INPUT_REF");
  }

  private static int indexOf(JsonNode column) {
    return column.path("inputIndex").asInt();
  }
}
