package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.operators.ChainingStrategy;
import org.apache.flink.streaming.api.transformations.PhysicalTransformation;
import org.apache.flink.streaming.api.transformations.WithBoundedness;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.config.ExecutionConfigOptions;

/** The operators that Flink has made of each step of a compiled plan, while they are given ids. */
final class StepOperators {
  /** As {@code table.exec.uid.format} has it by default. */
  private static final Pattern NUMBERED = Pattern.compile("(\\d+)_(.*)");

  private final Map<Integer, Map<Transformation<?>, String>> byStep = new HashMap<>();

  /**
   * Finds the operators by the ids that Flink gave them. One that a connector left without an id
   * belongs to the step of the operator after it.
   */
  StepOperators(PlanGraph graph, Map<String, Transformation<?>> lastSteps) {
    Set<Transformation<?>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    graph
        .sinks()
        .forEach(
            sink ->
                collect(
                    requireNonNull(lastSteps.get(sink.tableName())), sink.number(), "sink", seen));
  }

  /** Makes sure that Flink numbers the operators as the constructor expects. */
  static void prepare(TableConfig config) {
    config.set(
        ExecutionConfigOptions.TABLE_EXEC_UID_FORMAT,
        ExecutionConfigOptions.TABLE_EXEC_UID_FORMAT.defaultValue());
    config.set(
        ExecutionConfigOptions.TABLE_EXEC_UID_GENERATION,
        ExecutionConfigOptions.UidGeneration.PLAN_ONLY);
  }

  /** The steps that end before the job does. */
  Set<PlanGraph.Node> ending(PlanGraph graph) {
    boolean jobNeverEnds =
        graph.nodes().stream().anyMatch(step -> step.is("table-source-scan") && neverEnds(step));
    Set<PlanGraph.Node> ending = new HashSet<>();
    for (PlanGraph.Node step : graph.nodes()) {
      if (step.is("table-source-scan")
          ? jobNeverEnds && !neverEnds(step)
          : ending.containsAll(step.inputs)) {
        ending.add(step);
      }
    }
    return ending;
  }

  private boolean neverEnds(PlanGraph.Node scan) {
    return of(scan).keySet().stream()
        .anyMatch(
            operator ->
                operator instanceof WithBoundedness source
                    && source.getBoundedness() != Boundedness.BOUNDED);
  }

  /**
   * Gives each of a step's operators an id.
   *
   * @param ids by Flink's name for the operator's part in the step
   */
  void identify(PlanGraph.Node step, UnaryOperator<String> ids) {
    of(step).forEach((operator, part) -> operator.setUid(ids.apply(part)));
  }

  void unchain(PlanGraph.Node step) {
    for (Transformation<?> operator : of(step).keySet()) {
      if (operator instanceof PhysicalTransformation<?> physical) {
        physical.setChainingStrategy(ChainingStrategy.NEVER);
      }
    }
  }

  Map<Transformation<?>, String> of(PlanGraph.Node step) {
    return byStep.getOrDefault(step.number(), Map.of());
  }

  private void collect(
      Transformation<?> operator, int nextStep, String unnamed, Set<Transformation<?>> seen) {
    if (!seen.add(operator)) {
      return;
    }
    Matcher uid = NUMBERED.matcher(String.valueOf(operator.getUid()));
    int step = uid.matches() ? Integer.parseInt(uid.group(1)) : nextStep;
    String part = uid.matches() ? uid.group(2).replaceFirst("^global-(?=group)", "") : unnamed;
    if (operator instanceof PhysicalTransformation
        && (uid.matches() || operator.getUid() == null)) {
      byStep.computeIfAbsent(step, unused -> new IdentityHashMap<>()).put(operator, part);
    }
    List<Transformation<?>> inputs = operator.getInputs();
    for (int index = 0; index < inputs.size(); index++) {
      collect(inputs.get(index), step, part + "-input" + index, seen);
    }
  }
}
