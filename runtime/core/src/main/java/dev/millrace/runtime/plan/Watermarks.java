package dev.millrace.runtime.plan;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.utils.EncodingUtils;

/**
 * Gives each source's watermark its idle time and a {@link SteadyWatermark}. It gets one even where
 * no step goes by it, so that its state does not come and go with other views.
 */
final class Watermarks {
  private static final String[] GO_BY_TIME = {
    "window-aggregate",
    "global-window-aggregate",
    "group-window-aggregate",
    "window-join",
    "window-rank",
    "window-deduplicate",
    "window-table-function",
    "interval-join",
    "temporal-join",
    "temporal-sort",
    "over-aggregate",
    "match",
    "deduplicate"
  };
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\[\\d+]:SteadyWatermark\\(group=\\[(\\d+)], sources=\\[(\\d+)]\\)");

  private static final String LAGGING = "LaggingWatermark(lag=[1 ms])";
  private static final String STAND_IN = "drop-update-before";

  private Watermarks() {}

  /** Flink 2.2.1 heeds a table's own idle time only where its connector makes the watermarks. */
  static void setIdleTimes(PlanGraph graph, Map<String, Duration> bySource) {
    for (PlanGraph.Node node : graph.nodes()) {
      if (node.is("watermark-assigner")) {
        String table =
            PlanGraph.leadingTo(List.of(node))
                .iterator()
                .next()
                .json
                .at("/scanTableSource/table/identifier")
                .asText();
        bySource.forEach(
            (source, idle) -> {
              if (table.endsWith("`." + EncodingUtils.escapeIdentifier(source))) {
                node.settings()
                    .put(
                        ExecutionConfigOptions.TABLE_EXEC_SOURCE_IDLE_TIMEOUT.key(),
                        idle.toMillis() + " ms");
              }
            });
      }
    }
  }

  /**
   * A plan can hold only Flink's own steps, so one without state keeps the place until {@link
   * #fill}.
   */
  static void reserve(PlanGraph graph) {
    List<Set<PlanGraph.Node>> groups = new ArrayList<>();
    for (PlanGraph.Node node : graph.nodes()) {
      if (node.is(GO_BY_TIME) || makesWatermarks(node)) {
        Set<PlanGraph.Node> makers = PlanGraph.leadingTo(List.of(node));
        makers.removeIf(step -> !makesWatermarks(step));
        groups.stream()
            .filter(group -> !Collections.disjoint(group, makers))
            .toList()
            .forEach(makers::addAll);
        groups.removeIf(makers::containsAll);
        groups.add(makers);
      }
    }
    Map<PlanGraph.Node, PlanGraph.Node> steadied = new HashMap<>();
    for (Set<PlanGraph.Node> group : groups) {
      String description = steady(groups.indexOf(group) + 1, group.size());
      group.forEach(maker -> steadied.put(maker, maker.followedBy(STAND_IN, description)));
    }
    graph
        .nodes()
        .forEach(node -> node.inputs.replaceAll(input -> steadied.getOrDefault(input, input)));
    int count = groups.size();
    for (PlanGraph.Node screen : graph.nodes()) {
      if (screensLateRows(screen) && !followsOneSource(screen)) {
        PlanGraph.Node own = screen.inputs.get(0).followedBy(STAND_IN, steady(++count, 1));
        own.owner = screen.owner;
        screen.inputs.set(0, own);
      }
    }
    graph.nodes().stream()
        .filter(node -> node.json.at("/windowing/window/type").asText().equals("SessionWindow"))
        .forEach(
            sessions -> sessions.inputs.replaceAll(input -> input.followedBy(STAND_IN, LAGGING)));
  }

  private static String steady(int group, int sources) {
    return "SteadyWatermark(group=[" + group + "], sources=[" + sources + "])";
  }

  private static boolean screensLateRows(PlanGraph.Node step) {
    return step.is("calc")
        && step.description().contains("tallied(")
        && step.description().contains("CURRENT_WATERMARK(");
  }

  /**
   * After a restore, a step with several inputs has no watermark until each has sent one. A screen
   * there needs its own, or it would pass late rows on to a window that has restored its own.
   */
  private static boolean followsOneSource(PlanGraph.Node step) {
    PlanGraph.Node input = step.inputs.get(0);
    return isSteady(input)
        || (input.is(
                "calc", "correlate", "lookup-join", "window-table-function", "mini-batch-assigner")
            && StatelessSteps.include(input)
            && followsOneSource(input));
  }

  static boolean isSteady(PlanGraph.Node step) {
    return step.is(STAND_IN) && step.description().startsWith("SteadyWatermark");
  }

  static void fill(OneInputTransformation<?, ?> step) throws IllegalAccessException {
    String description = String.valueOf(step.getDescription());
    Matcher steady = PLACEHOLDER.matcher(description);
    if (steady.matches()) {
      replace(
          step,
          new SteadyWatermark(
              "millrace-watermark-" + steady.group(1), !steady.group(2).equals("1")));
    } else if (description.matches("\\[\\d+]:" + Pattern.quote(LAGGING))) {
      replace(step, new LaggingWatermark());
    }
  }

  private static void replace(OneInputTransformation<?, ?> step, StreamOperator<RowData> operator)
      throws IllegalAccessException {
    FieldUtils.writeField(step, "operatorFactory", SimpleOperatorFactory.of(operator), true);
    step.setName(step.getName().replaceFirst("^\\w+", operator.getClass().getSimpleName()));
  }

  private static boolean makesWatermarks(PlanGraph.Node step) {
    return step.is("watermark-assigner")
        || step.json
            .at("/scanTableSource/abilities")
            .findValuesAsText("type")
            .contains("WatermarkPushDown");
  }
}
