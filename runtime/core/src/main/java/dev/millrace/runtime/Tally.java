package dev.millrace.runtime;

import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;

/**
 * The things that a job counts so that every row is accounted for. Each is a Flink counter in the
 * group {@code millrace.relation.NAME}, and a line of the summary.
 */
public enum Tally {
  REJECTED("rowsRejected", "rejected"),
  DROPPED_LATE("rowsDroppedLate", "dropped as late"),
  SKIPPED_LINES("linesSkipped", "empty lines skipped"),
  ESCAPED_FORMULAS("formulasEscaped", "formulas escaped");

  /** The logger whose warnings the launcher shows to the user. */
  public static final String NOTICES = "dev.millrace.notices";

  /** The counter by which a bounded source's enumerator gives the progress bar its length. */
  public static final String BYTES_TO_READ = "bytesToRead";

  private final String metricName;
  private final String label;

  Tally(String metricName, String label) {
    this.metricName = metricName;
    this.label = label;
  }

  public String metricName() {
    return metricName;
  }

  /** The words after the number in the summary. */
  public String label() {
    return label;
  }

  /** Registers this count for a source, view or sink. */
  public Counter counter(MetricGroup operator, String relation) {
    return operator.addGroup("millrace").addGroup("relation", relation).counter(metricName);
  }
}
