package dev.millrace.testkit.script;

import java.util.List;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonSubTypes;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.annotation.JsonTypeInfo;
import org.jspecify.annotations.Nullable;

/** One thing that happens to the job. All that follows from it is over before the next. */
@JsonTypeInfo(use = JsonTypeInfo.Id.SIMPLE_NAME, property = "step")
@JsonSubTypes({
  @JsonSubTypes.Type(Step.Rows.class),
  @JsonSubTypes.Type(Step.Watermark.class),
  @JsonSubTypes.Type(Step.Restart.class),
  @JsonSubTypes.Type(Step.Check.class)
})
public sealed interface Step {
  /**
   * Rows arrive from a source, or in place of those of a view.
   *
   * @param file holds the rows instead. It is read when the job's time zone is known
   */
  record Rows(String relation, List<TextRow> rows, @Nullable String file) implements Step {}

  /** No more rows are due at or before this time. */
  record Watermark(String relation, String time) implements Step {}

  /** The job stops with a savepoint, and starts again from it. */
  record Restart() implements Step {}

  /**
   * These hold for what the job has emitted so far.
   *
   * @param place that of the step's item in the test file's list
   */
  record Check(List<Expectation> expected, int place) implements Step {}
}
