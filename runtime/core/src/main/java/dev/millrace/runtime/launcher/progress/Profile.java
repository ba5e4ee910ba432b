package dev.millrace.runtime.launcher.progress;

import dev.millrace.runtime.explain.Explanation;
import dev.millrace.runtime.explain.Numbering;
import dev.millrace.runtime.explain.Step;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** The rows and the busy time of each step of a job that runs in this process. */
public final class Profile implements AutoCloseable {
  private final StreamGraph graph;
  private final Numbering numbering;
  private final Meters meters;
  private final Sampler sampler;

  /**
   * Prepares a job to be measured. That comes after {@link Progress#track} and after its operators
   * have their ids, and before it is submitted.
   */
  public Profile(StreamGraph graph, Numbering numbering, Meters meters) throws IOException {
    this.graph = graph;
    this.numbering = numbering;
    this.meters = meters;
    this.sampler =
        new Sampler(new Probing(graph, numbering).addProbes(FinishedOperators.of(graph)));
    meters.introduceTo(sampler);
  }

  /** The plan, with what has been measured so far. */
  public Explanation explanation() {
    Explanation plan = numbering.explanation();
    List<Step> measured = new ArrayList<>();
    long[] rows = new long[plan.steps().size() + 1];
    for (Step step : plan.steps()) {
      // Shuffles and unions have no operator, and connectors count in ways of their own.
      List<Integer> last =
          numbering.partsOf(step).get(0).operators().stream()
              .map(Transformation::getId)
              .filter(id -> step.kind() != Step.Kind.SINK && graph.getStreamNode(id) != null)
              .limit(1)
              .toList();
      rows[step.number()] =
          last.isEmpty()
              ? step.inputs().stream().mapToLong(input -> rows[input]).sum()
              : meters.emittedBy(last);
      measured.add(step.with(new Step.Measure(rows[step.number()], sampler.busyIn(step.number()))));
    }
    return new Explanation(plan.pipeline(), plan.isStreaming(), measured);
  }

  @Override
  public void close() {
    sampler.close();
  }
}
