package dev.millrace.runtime.plan;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;

/** The part of a stateful step's plan that decides how its state is stored. */
final class Layout {
  /** Names, settings, what is only about the output, and what {@link StatefulStep} says itself. */
  private static final Set<String> LEFT_OUT =
      Set.of(
          "id",
          "type",
          "description",
          "configuration",
          "inputProperties",
          "outputType",
          "state",
          "generateUpdateBefore",
          "grouping",
          "aggCalls",
          "namedWindowProperties",
          "unboundedOverVersion");

  /** These choose among the stored rows, so they are part of what the state means. */
  static final Set<String> CONDITIONS =
      Set.of("nonEquiCondition", "leftLowerBound", "leftUpperBound");

  /** An aggregate stores none of its input, so the place of a column there does not matter. */
  private static final Set<String> PLACES =
      Set.of("timeAttributeIndex", "windowStart", "windowEnd", "partition_key_indices");

  private final Formulas formulas;
  private final List<Formula> columns;

  Layout(Formulas formulas, List<Formula> columns) {
    this.formulas = formulas;
    this.columns = columns;
  }

  JsonNode of(ObjectNode step) {
    return cleaned(step.deepCopy().without(LEFT_OUT));
  }

  /** Each setting that is on, as {@code name=value}. */
  static String inWords(JsonNode settings) {
    List<String> words = new ArrayList<>();
    addWords("", settings, words);
    return String.join(", ", words);
  }

  private JsonNode cleaned(JsonNode node) {
    if (node.path("kind").asText().matches("CALL|LITERAL")) {
      return JsonNodeFactory.instance.textNode(formulas.of(node).text());
    }
    if (node.has("argList")) {
      return JsonNodeFactory.instance.textNode(formulas.storageOf(node) + node.path("argList"));
    }
    if (node.isArray()) {
      ArrayNode items = JsonNodeFactory.instance.arrayNode();
      node.forEach(item -> items.add(cleaned(item)));
      return items;
    }
    if (!node.isObject()) {
      return node;
    }
    ObjectNode sorted = JsonNodeFactory.instance.objectNode();
    node.properties().stream()
        .filter(entry -> !CONDITIONS.contains(entry.getKey()) && !entry.getValue().isNull())
        .sorted(Map.Entry.comparingByKey())
        .forEach(entry -> sorted.set(entry.getKey(), valueOf(entry.getKey(), entry.getValue())));
    return sorted;
  }

  private JsonNode valueOf(String name, JsonNode value) {
    if (name.equals("timeAttributeType")) {
      return JsonNodeFactory.instance.textNode(PlanTypes.nullable(PlanTypes.nameOf(value)));
    }
    if (name.endsWith("UpsertKeys")) {
      // Flink lists a set.
      return JsonNodeFactory.instance.textNode(
          StreamSupport.stream(value.spliterator(), false)
              .map(JsonNode::toString)
              .sorted()
              .collect(joining(" ")));
    }
    if (PLACES.contains(name)) {
      return JsonNodeFactory.instance.textNode(
          StreamSupport.stream((value.isArray() ? value : List.of(value)).spliterator(), false)
              .flatMap(index -> columns.get(index.asInt()).roots().stream())
              .collect(joining(" ")));
    }
    return cleaned(value);
  }

  private static void addWords(String name, JsonNode value, List<String> words) {
    if (value.isObject()) {
      value
          .properties()
          .forEach(
              entry ->
                  addWords(
                      entry.getKey().matches("type|fields") && !name.isEmpty()
                          ? name
                          : entry.getKey(),
                      entry.getValue(),
                      words));
    } else if (value.isArray() && value.path(0).isObject()) {
      value.forEach(item -> addWords(name, item, words));
    } else {
      String text = value.isArray() ? value.toString().replace("\"", "") : value.asText();
      if (!text.matches("\\[?(false,?)*]?")) {
        words.add(text.equals("true") ? name : name + "=" + text);
      }
    }
  }
}
