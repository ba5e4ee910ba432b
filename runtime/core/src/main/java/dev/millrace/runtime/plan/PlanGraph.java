package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.upgrade.Owner;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonProcessingException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.jspecify.annotations.Nullable;

/** A compiled streaming plan, in the JSON that Flink documents, while it is edited. */
final class PlanGraph {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Pattern AROUND_KIND = Pattern.compile("^stream-exec-|_\\d+$");

  /** One step of the plan. */
  static final class Node {
    final ObjectNode json;
    final List<Node> inputs = new ArrayList<>();

    /** Whose state it is, if the step has any. */
    @Nullable Owner owner;

    Node(ObjectNode json) {
      this.json = json;
    }

    /** Whether it is one of these kinds, each named without its prefix and version. */
    boolean is(String... kinds) {
      return List.of(kinds).contains(kind());
    }

    String kind() {
      return AROUND_KIND.matcher(json.path("type").asText()).replaceAll("");
    }

    /** As {@link PlanGraph#toJson} gave it. */
    int number() {
      return json.path("id").asInt();
    }

    String description() {
      return json.path("description").asText();
    }

    /** The quoted path of the table that it scans, looks up or writes; else nothing. */
    String table() {
      return json.at("/scanTableSource/table/identifier").asText()
          + json.at("/temporalTable/lookupTableSource/table/identifier").asText()
          + json.at("/dynamicTableSink/table/identifier").asText();
    }

    /** The last part of {@link #table}: the name of the source or sink. */
    String tableName() {
      return table().replaceFirst("(?s)^`[^`]*`\\.`[^`]*`\\.`(.*)`$", "$1").replace("``", "`");
    }

    /** A new step that reads this one, and has the same columns. */
    Node followedBy(String kind, String description) {
      Node next =
          new Node(
              json.objectNode()
                  .put("type", "stream-exec-" + kind + "_1")
                  .put("description", description));
      ObjectNode input =
          next.json
              .putArray("inputProperties")
              .addObject()
              .put("damBehavior", "PIPELINED")
              .put("priority", 0);
      input.putObject("requiredDistribution").put("type", "UNKNOWN");
      next.json.set("outputType", json.get("outputType"));
      next.inputs.add(this);
      return next;
    }

    /** This step again, for another input. Other steps may still read this one. */
    Node copyAfter(Node input) {
      Node copy = new Node(json.deepCopy());
      copy.owner = owner;
      copy.inputs.add(input);
      return copy;
    }

    /** The settings that hold for this step alone. */
    ObjectNode settings() {
      return json.withObjectProperty("configuration");
    }
  }

  private final ObjectNode root;
  private final List<Node> sinks = new ArrayList<>();

  private PlanGraph(ObjectNode root) {
    this.root = root;
    Map<Integer, Node> byId = new LinkedHashMap<>();
    root.path("nodes")
        .forEach(node -> byId.put(node.path("id").asInt(), new Node((ObjectNode) node)));
    for (JsonNode edge : root.path("edges")) {
      requireNonNull(byId.get(edge.path("target").asInt()))
          .inputs
          .add(requireNonNull(byId.get(edge.path("source").asInt())));
    }
    byId.values().stream().filter(node -> node.is("sink")).forEach(sinks::add);
  }

  static PlanGraph parse(String json) {
    try {
      return new PlanGraph((ObjectNode) JSON.readTree(json));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Removing one removes the steps that only it needs. */
  List<Node> sinks() {
    return sinks;
  }

  /** Every step, each after its inputs. */
  Set<Node> nodes() {
    return leadingTo(sinks);
  }

  /** These steps and all before them, each after its inputs. */
  static Set<Node> leadingTo(List<Node> ends) {
    Set<Node> found = new LinkedHashSet<>();
    ends.forEach(end -> collect(end, found));
    return found;
  }

  private static void collect(Node node, Set<Node> found) {
    if (!found.contains(node)) {
      node.inputs.forEach(input -> collect(input, found));
      found.add(node);
    }
  }

  /**
   * Numbers the steps from 1. Flink's own numbers depend on what the process has planned before.
   * Exchanges are steps, so every edge is a plain one.
   */
  String toJson() {
    int number = 0;
    for (Node node : nodes()) {
      node.json.put("id", ++number);
    }
    return toJsonAsNumbered();
  }

  String toJsonAsNumbered() {
    ArrayNode nodes = root.putArray("nodes");
    ArrayNode edges = root.putArray("edges");
    for (Node node : nodes()) {
      nodes.add(node.json);
      for (Node input : node.inputs) {
        ObjectNode edge =
            edges
                .addObject()
                .put("source", input.number())
                .put("target", node.number())
                .put("shuffleMode", "PIPELINED");
        edge.putObject("shuffle").put("type", "FORWARD");
      }
    }
    return root.toString();
  }
}
