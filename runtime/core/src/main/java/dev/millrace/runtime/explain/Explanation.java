package dev.millrace.runtime.explain;

import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import java.util.List;

/**
 * The plan of a job.
 *
 * @param steps in the order of their numbers
 */
public record Explanation(String pipeline, boolean isStreaming, List<Step> steps) {
  /** Defines and plans a job that has just been opened for this pipeline. Nothing is started. */
  public static Explanation of(Pipeline pipeline, Job job) {
    return Numbering.of(pipeline, job).explanation();
  }

  public Step step(int number) {
    return steps.get(number - 1);
  }

  /** The numbers of the steps that read one. It is shared if there are several. */
  public List<Integer> readersOf(Step step) {
    return steps.stream()
        .filter(reader -> reader.inputs().contains(step.number()))
        .map(Step::number)
        .toList();
  }

  /** What {@code job explain} prints. */
  public String text() {
    return new PlanText(this).toString();
  }
}
