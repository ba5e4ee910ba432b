package dev.millrace.runtime.launcher.progress;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Tally;
import dev.millrace.runtime.launcher.start.Plan;
import java.time.Duration;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.flink.runtime.execution.ExecutionState;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.AccessExecutionJobVertex;

/** Puts a job's counts into words. */
public final class Progress {
  private static final int BAR_WIDTH = 24;

  /** Parsing takes most of a job's time, so a stage that reads counts as several. */
  private static final int READING_WEIGHT = 6;

  /** Flink makes the stages of a batch job as it goes, and until then counts their operators. */
  private static final double OPERATORS_PER_STAGE = 2;

  private static final double ALL_BUT_DONE = 0.99;

  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss");

  private final Operators operators;
  private final Meters meters;
  private double furthest;

  private Progress(Operators operators, Meters meters) {
    this.operators = operators;
    this.meters = meters;
  }

  /** Prepares a job to be counted, which must come before it is submitted. */
  public static Progress track(Plan plan, Meters meters) {
    Meters.label(plan.graph());
    return new Progress(Operators.of(plan), meters);
  }

  public long rowsIn() {
    return total(operators.scans());
  }

  /** The status line of a streaming job. */
  public String ofStream(Duration elapsed) {
    return counts(elapsed)
        + meters
            .watermarkOf(operators.watermarks())
            .map(time -> "  watermark " + TIME.format(time.atOffset(ZoneOffset.UTC)))
            .orElse("");
  }

  /** The status line of a batch job. Its bar follows the bytes read and the tasks finished. */
  public String ofBatch(Duration elapsed, AccessExecutionGraph graph) {
    Collection<? extends AccessExecutionJobVertex> stages = graph.getAllVertices().values();
    double whole =
        stages.stream().mapToInt(Progress::weight).sum()
            + graph.getPendingOperatorCount() / OPERATORS_PER_STAGE;
    double share =
        stages.stream().mapToDouble(stage -> weight(stage) * done(stage)).sum()
            / Math.max(1, whole);
    // The whole is a guess until the last stage exists, and a job that is shown has not ended.
    furthest = Math.max(furthest, Math.min(share, ALL_BUT_DONE));
    int filled = (int) (furthest * BAR_WIDTH);
    return format(
        "[%s%s] %3d%%  %s",
        "#".repeat(filled),
        "-".repeat(BAR_WIDTH - filled),
        (int) (furthest * 100),
        counts(elapsed));
  }

  /** The lines of the summary, each after a line break. */
  public String summary() {
    Map<String, Long> lines = new LinkedHashMap<>();
    operators
        .scans()
        .forEach(
            (source, scans) -> {
              String times = scans.size() > 1 ? ", in " + scans.size() + " scans" : "";
              addRows(lines, "in from " + source + times, scans);
            });
    operators.feeders().forEach((sink, feeders) -> addRows(lines, "out to " + sink, feeders));
    return withTallies(lines);
  }

  /** The lines of the summary about rows that were set aside, dropped or changed. */
  public String tallies() {
    return withTallies(new LinkedHashMap<>());
  }

  private String withTallies(Map<String, Long> lines) {
    for (Tally tally : Tally.values()) {
      meters
          .counts(tally)
          .forEach((name, count) -> lines.put(tally.label() + " in " + name, count));
    }
    lines.putAll(meters.discardedByFlink());
    int width = format("%,d", lines.values().stream().reduce(0L, Math::max)).length();
    return lines.entrySet().stream()
        .map(line -> format("\n  %," + width + "d %s", line.getValue(), line.getKey()))
        .collect(joining());
  }

  /** Such as {@code 8.2 s} or {@code 1:02:03}. */
  public static String inWords(Duration elapsed) {
    return elapsed.toMinutes() == 0
        ? format("%.1f s", elapsed.toMillis() / 1000.0)
        : clock(elapsed);
  }

  private void addRows(Map<String, Long> lines, String where, List<Integer> counted) {
    long rows = meters.emittedBy(counted);
    lines.put((rows == 1 ? "row " : "rows ") + where, rows);
  }

  private String counts(Duration elapsed) {
    return format("%s  in %,d  out %,d", clock(elapsed), rowsIn(), total(operators.feeders()));
  }

  private long total(Map<String, List<Integer>> counted) {
    return counted.values().stream().mapToLong(meters::emittedBy).sum();
  }

  private double done(AccessExecutionJobVertex stage) {
    double finished =
        Arrays.stream(stage.getTaskVertices())
            .mapToDouble(task -> task.getExecutionState() == ExecutionState.FINISHED ? 1 : 0)
            .average()
            .orElse(0);
    double read = meters.shareReadBy(stage.getJobVertexId());
    // A task that found nothing to read finishes at once, and says little about the others.
    return read > 0 && finished < 1 ? read : finished;
  }

  private static int weight(AccessExecutionJobVertex stage) {
    return stage.getName().contains("Source: ") ? READING_WEIGHT : 1;
  }

  private static String clock(Duration elapsed) {
    return format(
        "%d:%02d:%02d", elapsed.toHours(), elapsed.toMinutesPart(), elapsed.toSecondsPart());
  }

  private static String format(String format, Object... values) {
    return String.format(Locale.ROOT, format, values);
  }
}
