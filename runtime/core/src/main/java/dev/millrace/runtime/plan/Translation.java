package dev.millrace.runtime.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ArrayNode;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.JsonNodeFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.node.ObjectNode;
import org.apache.flink.streaming.api.transformations.UnionTransformation;
import org.apache.flink.table.catalog.ObjectIdentifier;

/**
 * The operators that the planner has made of a job, grouped by the step that each is for. That also
 * gives a batch job a {@link PlanGraph}: Flink 2.2.1 cannot write a sort-merge join as JSON.
 */
final class Translation {
  private static final Pattern LABEL = Pattern.compile("(?s)\\[(-?\\d+)]:((\\w+).*)");
  private static final Pattern BUILDS_RIGHT =
      Pattern.compile("(?s)\\[\\d+]:HashJoin\\(.*, build=\\[right](, \\w+=\\[\\w+])*\\)");
  private static final Pattern PART_OF_SINK =
      Pattern.compile(
          "Sink|SinkMaterializer|ConstraintEnforcer|RowKindSetter|StreamRecordTimestampInserter");

  private final List<ObjectIdentifier> sources;
  private final ObjectNode root = JsonNodeFactory.instance.objectNode();
  private final ArrayNode nodes = root.putArray("nodes");
  private final ArrayNode edges = root.putArray("edges");
  private final Map<Object, Integer> ids = new HashMap<>();
  private final Map<String, List<Transformation<?>>> operators = new LinkedHashMap<>();
  private final Set<Transformation<?>> seen = new HashSet<>();

  /**
   * Groups the operators.
   *
   * @param sinks the last operator of each
   */
  Translation(Map<ObjectIdentifier, Transformation<?>> sinks, List<ObjectIdentifier> sources) {
    this.sources = sources;
    sinks.forEach(
        (sink, last) -> {
          String table = sink.asSerializableString();
          int id = add(table, "sink", "Sink(table=[" + sink.asSummaryString() + "])");
          nodes.get(id).withObject("/dynamicTableSink/table").put("identifier", table);
          absorb(last, id, table);
        });
  }

  PlanGraph graph() {
    return PlanGraph.parse(root.toString());
  }

  /** For a step of {@link #graph}, or of the compiled plan that was translated. */
  List<Transformation<?>> operatorsOf(PlanGraph.Node step) {
    String label = step.json.path(step.json.has("label") ? "label" : "id").asText();
    return operators.getOrDefault(step.is("sink") ? step.table() : label, List.of());
  }

  /** An operator without a label is part of a connector, and so of the step that reads it. */
  private void absorb(Transformation<?> operator, int id, String label) {
    if (!seen.add(operator)) {
      return;
    }
    operators.computeIfAbsent(label, unused -> new ArrayList<>()).add(operator);
    for (Transformation<?> input : inputsOf(operator)) {
      Matcher labelled = LABEL.matcher(String.valueOf(input.getDescription()));
      if (!labelled.matches()) {
        if (input instanceof UnionTransformation) {
          connect(input, "union " + input.getId(), "Union", "Union(all=[true])", id);
        } else {
          absorb(input, id, label);
        }
      } else if (labelled.group(1).equals(label)
          || PART_OF_SINK.matcher(labelled.group(3)).matches()) {
        absorb(input, id, label);
      } else {
        connect(input, labelled.group(1), labelled.group(3), labelled.group(2), id);
      }
    }
  }

  /** Left, then right. The operator of a hash join has its build side first. */
  private static List<Transformation<?>> inputsOf(Transformation<?> operator) {
    List<Transformation<?>> inputs = operator.getInputs();
    return inputs.size() == 2
            && BUILDS_RIGHT.matcher(String.valueOf(operator.getDescription())).matches()
        ? List.of(inputs.get(1), inputs.get(0))
        : inputs;
  }

  private void connect(
      Transformation<?> input, String label, String name, String description, int reader) {
    Integer id = ids.get(label);
    if (id == null) {
      String kind = name.replaceAll("(?<=[a-z])(?=[A-Z])", "-").toLowerCase(Locale.ROOT);
      id = add(label, kind, description);
      if (kind.equals("table-source-scan")) {
        nodes.get(id).withObject("/scanTableSource/table").put("identifier", tableOf(description));
      }
      absorb(input, id, label);
    }
    edges.addObject().put("source", id).put("target", reader);
  }

  private int add(String label, String kind, String description) {
    int id = nodes.size();
    nodes.addObject().put("id", id).put("label", label).put("type", kind);
    ((ObjectNode) nodes.get(id)).put("description", description);
    ids.put(label, id);
    return id;
  }

  /** A description does not quote names, so the longest one that fits is it. */
  private String tableOf(String scan) {
    return sources.stream()
        .filter(
            source -> {
              String start = "TableSourceScan(table=[[" + String.join(", ", source.toList());
              return scan.startsWith(start + ", ") || scan.startsWith(start + "]");
            })
        .max(Comparator.comparingInt(source -> source.getObjectName().length()))
        .map(ObjectIdentifier::asSerializableString)
        .orElse("");
  }
}
