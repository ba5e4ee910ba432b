package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SourceQueryOperation;

/** Asks the planner what an {@link Attribution} has to know of a job. */
record Inspection(
    TableEnvironmentImpl tables,
    boolean isStreaming,
    Declarations declarations,
    List<ModifyOperation> inserts,
    List<ModifyOperation> anchors) {

  /** For a plan of the inserts, with or without the anchors, and before or after any edits. */
  Attribution attribute(PlanGraph graph) {
    Map<String, Set<String>> sinks = new HashMap<>();
    for (ModifyOperation insert : inserts) {
      sinks.put(
          Planning.sinkOf(insert).asSerializableString(), declarations.readBy(insert.getChild()));
    }
    return new Attribution(graph, declarations, sinks, this::partedAt);
  }

  /** Of the last operators of the inserts, by the names of their sinks. */
  Translation translation(Map<String, Transformation<?>> last) {
    Map<ObjectIdentifier, Transformation<?>> sinks = new LinkedHashMap<>();
    inserts.stream()
        .map(Planning::sinkOf)
        .forEach(sink -> sinks.put(sink, requireNonNull(last.get(sink.getObjectName()))));
    return new Translation(sinks, sources());
  }

  private PlanGraph partedAt(List<Table> ends) {
    List<ModifyOperation> all = new ArrayList<>(inserts);
    all.addAll(anchors);
    ends.forEach(end -> all.add(Planning.discarding(tables, "part" + all.size(), end)));
    List<ObjectIdentifier> order = all.stream().map(Planning::sinkOf).toList();
    if (isStreaming) {
      PlanGraph graph = PlanGraph.parse(tables.getPlanner().compilePlan(all).asJsonString());
      Map<String, PlanGraph.Node> byTable = new HashMap<>();
      graph.sinks().forEach(sink -> byTable.put(sink.table(), sink));
      graph.sinks().clear();
      order.forEach(
          sink -> graph.sinks().add(requireNonNull(byTable.get(sink.asSerializableString()))));
      return graph;
    }
    Map<ObjectIdentifier, Transformation<?>> sinks = new LinkedHashMap<>();
    Iterator<Transformation<?>> translated =
        NestedLoops.avoid(tables.getConfig(), () -> tables.getPlanner().translate(all)).iterator();
    order.forEach(sink -> sinks.put(sink, translated.next()));
    return new Translation(sinks, sources()).graph();
  }

  /** Every table that a scan could be of. */
  private List<ObjectIdentifier> sources() {
    List<ObjectIdentifier> found = new ArrayList<>();
    Set<QueryOperation> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<QueryOperation> open = new ArrayDeque<>();
    Stream.concat(inserts.stream(), anchors.stream())
        .forEach(insert -> open.add(insert.getChild()));
    while (!open.isEmpty()) {
      QueryOperation next = open.pop();
      if (next instanceof SourceQueryOperation source) {
        found.add(source.getContextResolvedTable().getIdentifier());
      } else if (seen.add(next)) {
        open.addAll(SqlOperation.inputsOf(next));
      }
    }
    return found;
  }
}
