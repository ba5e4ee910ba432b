package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.api.PlanReference;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.delegation.InternalPlan;

/**
 * Has Flink make the operators of a streaming plan. It is given a faster copy of the plan, so the
 * ids of state, and what a job says of itself, do not depend on those edits.
 */
public final class StreamingOperators {
  /** Off, each step has an operator of its own, as measuring it takes. */
  public static final ConfigOption<Boolean> FUSE =
      ConfigOptions.key("millrace.fuse-steps").booleanType().defaultValue(true);

  private final TableEnvironmentImpl tables;
  private final PlanGraph graph;
  private final Map<String, String> sinkNames;

  private StreamingOperators(
      TableEnvironmentImpl tables, PlanGraph graph, List<ObjectIdentifier> sinks) {
    this.tables = tables;
    this.graph = graph;
    this.sinkNames =
        sinks.stream()
            .collect(
                Collectors.toMap(
                    ObjectIdentifier::asSummaryString, ObjectIdentifier::getObjectName));
  }

  /** The last operator of each sink, by the sink's name. */
  static Map<String, Transformation<?>> of(
      TableEnvironmentImpl tables,
      PlanGraph graph,
      List<ObjectIdentifier> sinks,
      Duration maxDelay) {
    StreamingOperators making = new StreamingOperators(tables, graph, sinks);
    Map<String, Transformation<?>> last = making.translate(Set.of());
    // Flink restores no new operator before one that has ended, so none may come and go there with
    // other views. Only the operator of a source tells whether it ends.
    Set<Integer> ending =
        new StepOperators(graph, last)
            .ending(graph).stream()
                .filter(step -> step.is("calc"))
                .map(PlanGraph.Node::number)
                .collect(Collectors.toSet());
    if (!ending.isEmpty()) {
      last = making.translate(ending);
    }
    try {
      making.mend(last.values());
      if (!maxDelay.isZero()) {
        making.mergeLookups(new StepOperators(graph, last), maxDelay);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
    return last;
  }

  static InternalPlan load(TableEnvironmentImpl tables, String json) {
    try {
      return tables.getPlanner().loadPlan(PlanReference.fromJsonString(json));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, Transformation<?>> translate(Set<Integer> unfused) {
    PlanGraph faster = PlanGraph.parse(graph.toJson());
    if (tables.getConfig().get(FUSE)) {
      Fusion.apply(faster, step -> unfused.contains(step.number()));
    }
    Shortcuts.apply(faster);
    InternalPlan plan = load(tables, faster.toJsonAsNumbered());
    Iterator<Transformation<?>> translated = tables.getPlanner().translatePlan(plan).iterator();
    Map<String, Transformation<?>> last = new HashMap<>();
    plan.getSinkIdentifiers()
        .forEach(sink -> last.put(requireNonNull(sinkNames.get(sink)), translated.next()));
    return last;
  }

  private void mergeLookups(StepOperators operators, Duration maxDelay)
      throws IllegalAccessException {
    for (PlanGraph.Node step : graph.nodes()) {
      for (Transformation<?> operator : operators.of(step).keySet()) {
        if (step.is("lookup-join") && operator instanceof OneInputTransformation<?, ?> one) {
          MergedLookups.install(one, step, maxDelay);
        }
      }
    }
  }

  private void mend(Collection<Transformation<?>> sinks) throws IllegalAccessException {
    long misalignment = WindowFlushing.misalignment(graph, tables.getConfig().getLocalTimeZone());
    for (Transformation<?> step :
        sinks.stream()
            .flatMap(sink -> sink.getTransitivePredecessors().stream())
            .distinct()
            .toList()) {
      if (step instanceof OneInputTransformation<?, ?> one
          && one.getOperatorFactory() instanceof SimpleOperatorFactory<?> factory) {
        WindowBuffers.shrink(factory.getOperator());
        WindowFlushing.mend(factory.getOperator(), misalignment);
        LastWindows.mend(factory.getOperator());
        Watermarks.fill(one);
        FirstPhase.install(one, factory.getOperator());
      }
    }
  }
}
