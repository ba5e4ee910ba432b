package dev.millrace.runtime.launcher.progress;

import dev.millrace.runtime.Tally;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.metrics.MetricConfig;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.reporter.MetricReporter;
import org.apache.flink.runtime.jobgraph.JobVertexID;
import org.apache.flink.runtime.metrics.MetricNames;
import org.apache.flink.runtime.metrics.scope.ScopeFormat;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.jspecify.annotations.Nullable;

/**
 * Holds on to the job's own counters as Flink registers them. Reading those, rather than what Flink
 * reports now and then, makes the final counts exact.
 */
public final class Meters implements MetricReporter {
  private static final String OPERATOR = "<millrace_operator>";
  private static final String RELATION = "<relation>";

  /** The counters of the rows that Flink's own operators discard, with the summary's words. */
  private static final Map<String, String> DISCARDS =
      Map.of(
          "numLateRecordsDropped", "dropped as late",
          "leftNumLateRecordsDropped", "dropped as late",
          "rightNumLateRecordsDropped", "dropped as late",
          "numNullRowTimeRecordsDropped", "dropped for a NULL time");

  private final Map<Integer, Total> emitted = new HashMap<>();
  private final Map<String, Total> bytesToRead = new HashMap<>();
  private final Map<String, Total> bytesRead = new HashMap<>();
  private final Map<Tally, Map<String, Total>> tallies = new EnumMap<>(Tally.class);
  private final Map<String, Total> discarded = new HashMap<>();
  private final IdentityHashMap<Metric, Total> totalOf = new IdentityHashMap<>();
  private final IdentityHashMap<Gauge<?>, Integer> watermarks = new IdentityHashMap<>();

  private @Nullable Sampler sampler;

  synchronized void introduceTo(Sampler profiler) {
    sampler = profiler;
  }

  /** Makes each operator's metrics carry its id in the graph. */
  static void label(StreamGraph graph) {
    for (StreamNode node : graph.getStreamNodes()) {
      Map<String, String> variables =
          new HashMap<>(Objects.requireNonNullElse(node.getAdditionalMetricVariables(), Map.of()));
      variables.put(OPERATOR, Integer.toString(node.getId()));
      node.setAdditionalMetricVariables(variables);
    }
  }

  @Override
  public synchronized void notifyOfAddedMetric(Metric metric, String name, MetricGroup group) {
    String operator = group.getAllVariables().get(OPERATOR);
    String relation = group.getAllVariables().get(RELATION);
    String stage = group.getAllVariables().get(ScopeFormat.SCOPE_TASK_VERTEX_ID);
    String attempt = group.getAllVariables().get(ScopeFormat.SCOPE_TASK_ATTEMPT_ID);
    if (sampler != null && attempt != null) {
      sampler.meet(metric, name, attempt, operator == null ? null : Integer.valueOf(operator));
    }
    if (metric instanceof Counter counter && relation != null) {
      for (Tally tally : Tally.values()) {
        if (tally.metricName().equals(name)) {
          add(counter, tallies.computeIfAbsent(tally, key -> new TreeMap<>()), relation);
        }
      }
    } else if (metric instanceof Counter counter && stage != null && operator == null) {
      if (name.equals(Tally.BYTES_TO_READ)) {
        add(counter, bytesToRead, stage);
      } else if (name.equals(MetricNames.IO_NUM_BYTES_IN)) {
        add(counter, bytesRead, stage);
      }
    } else if (operator != null) {
      if (metric instanceof Counter counter && name.equals(MetricNames.IO_NUM_RECORDS_OUT)) {
        add(counter, emitted, Integer.valueOf(operator));
      } else if (metric instanceof Counter counter && DISCARDS.containsKey(name)) {
        String step = group.getAllVariables().get(ScopeFormat.SCOPE_OPERATOR_NAME);
        add(counter, discarded, DISCARDS.get(name) + " by Flink's " + step);
      } else if (metric instanceof Gauge<?> gauge
          && name.equals(MetricNames.IO_CURRENT_OUTPUT_WATERMARK)) {
        watermarks.put(gauge, Integer.valueOf(operator));
      }
    }
  }

  @Override
  public synchronized void notifyOfRemovedMetric(Metric metric, String name, MetricGroup group) {
    Total total = totalOf.remove(metric);
    if (total != null && metric instanceof Counter counter) {
      total.running.remove(counter);
      total.ended += counter.getCount();
    } else if (metric instanceof Gauge<?> gauge) {
      watermarks.remove(gauge);
    }
  }

  @Override
  public void open(MetricConfig config) {}

  @Override
  public void close() {}

  synchronized long emittedBy(List<Integer> operators) {
    return operators.stream()
        .map(emitted::get)
        .filter(Objects::nonNull)
        .mapToLong(Total::sum)
        .sum();
  }

  /** How much of its files a stage has read, from 0 to 1; 0 if their size is not known. */
  synchronized double shareReadBy(JobVertexID stage) {
    Total whole = bytesToRead.get(stage.toString());
    Total read = bytesRead.get(stage.toString());
    return whole == null || read == null
        ? 0
        : Math.min(1, read.sum() / (double) Math.max(1, whole.sum()));
  }

  /** The count of each relation that has one above zero. */
  synchronized Map<String, Long> counts(Tally tally) {
    return aboveZero(tallies.getOrDefault(tally, Map.of()));
  }

  /** The rows that Flink's own operators have discarded, by the words that say why and where. */
  synchronized Map<String, Long> discardedByFlink() {
    return aboveZero(discarded);
  }

  /** The earliest watermark of those operators that have begun and not yet ended. */
  synchronized Optional<Instant> watermarkOf(List<Integer> operators) {
    return watermarks.entrySet().stream()
        .filter(entry -> operators.contains(entry.getValue()))
        .map(entry -> (Long) entry.getKey().getValue())
        .filter(millis -> millis != Long.MIN_VALUE && millis != Long.MAX_VALUE)
        .min(Comparator.naturalOrder())
        .map(Instant::ofEpochMilli);
  }

  private static Map<String, Long> aboveZero(Map<String, Total> totals) {
    Map<String, Long> counts = new TreeMap<>();
    totals.forEach((name, total) -> counts.put(name, total.sum()));
    counts.values().removeIf(count -> count == 0);
    return counts;
  }

  private <K> void add(Counter counter, Map<K, Total> totals, K key) {
    Total total = totals.computeIfAbsent(key, unused -> new Total());
    total.running.add(counter);
    totalOf.put(counter, total);
  }

  /** One count over all the tasks that run an operator, or have run it. */
  private static final class Total {
    final List<Counter> running = new ArrayList<>();
    long ended;

    long sum() {
      return ended + running.stream().mapToLong(Counter::getCount).sum();
    }
  }
}
