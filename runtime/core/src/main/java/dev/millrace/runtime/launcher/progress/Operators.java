package dev.millrace.runtime.launcher.progress;

import dev.millrace.runtime.launcher.start.Plan;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.graph.StreamGraph;

/**
 * The operators whose counts are those of a spec's sources and sinks, by their ids in the graph.
 *
 * @param scans the operators that read each source
 * @param feeders the operators that hand rows to each sink. Connectors count in ways of their own,
 *     so what goes into one is counted where it leaves the planner's operators.
 * @param watermarks the operators that make watermarks from event time
 */
record Operators(
    Map<String, List<Integer>> scans,
    Map<String, List<Integer>> feeders,
    List<Integer> watermarks) {
  private static final Pattern PLANNER_DESCRIPTION = Pattern.compile("\\[\\d+]:");
  private static final Pattern SCAN_DESCRIPTION = Pattern.compile("\\[\\d+]:TableSourceScan\\(");

  static Operators of(Plan plan) {
    Map<String, List<Integer>> scans = new LinkedHashMap<>();
    plan.job().sources().keySet().forEach(source -> scans.put(source, new ArrayList<>()));
    List<Integer> watermarks = new ArrayList<>();
    for (Transformation<?> step : plan.steps()) {
      String description = String.valueOf(step.getDescription());
      if (SCAN_DESCRIPTION.matcher(description).lookingAt()) {
        String source = step.getName().substring(0, step.getName().lastIndexOf('['));
        scans.computeIfAbsent(source, name -> new ArrayList<>()).add(step.getId());
      }
      if (description.contains("watermark=[")) {
        watermarks.add(step.getId());
      }
    }
    Map<String, List<Integer>> feeders = new LinkedHashMap<>();
    plan.sinks().forEach((name, sink) -> feeders.put(name, feeders(sink, plan.graph()).toList()));
    scans.values().removeIf(List::isEmpty);
    feeders.values().removeIf(List::isEmpty);
    return new Operators(scans, feeders, watermarks);
  }

  private static Stream<Integer> feeders(Transformation<?> step, StreamGraph graph) {
    return step.getInputs().stream()
        .flatMap(
            input ->
                isPlannersOperator(input, graph)
                    ? Stream.of(input.getId())
                    : feeders(input, graph));
  }

  /** Exchanges and unions are steps too, but become edges of the graph. */
  private static boolean isPlannersOperator(Transformation<?> step, StreamGraph graph) {
    return graph.getStreamNode(step.getId()) != null
        && PLANNER_DESCRIPTION.matcher(String.valueOf(step.getDescription())).lookingAt();
  }
}
