package dev.millrace.runtime.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.millrace.runtime.Job;
import dev.millrace.runtime.Outline;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.plan.PlannedStep;
import dev.millrace.runtime.plan.StreamingOperators;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.OptimizerConfigOptions;

/** The steps of a planned job, numbered. One that has nothing to say joins the step before it. */
public final class Numbering {
  private final Explanation explanation;
  private final Map<Integer, List<PlannedStep>> parts = new LinkedHashMap<>();

  /** Defines and plans a job that has just been opened for this pipeline. */
  public static Numbering of(Pipeline pipeline, Job job) {
    job.tables().getConfig().addConfiguration(settings());
    var unused = job.plan(pipeline.define(job));
    return new Numbering(job, pipeline.outline());
  }

  /** For a job that was planned under the {@link #settings}. */
  public Numbering(Job job, Outline outline) {
    Literals literals = new Literals();
    List<PlannedStep> all = job.steps();
    Map<PlannedStep, Draft> drafts = drafts(all, new Wording(job), literals);
    Map<Draft, Integer> numbers = new LinkedHashMap<>();
    for (PlannedStep planned : all) {
      Draft draft = requireNonNull(drafts.get(planned));
      int number = numbers.computeIfAbsent(draft.shown(), unused -> numbers.size() + 1);
      parts.computeIfAbsent(number, unused -> new ArrayList<>()).add(planned);
    }
    Origins origins = new Origins(outline, List.copyOf(numbers.keySet()));
    List<Step> steps = new ArrayList<>();
    numbers.forEach(
        (draft, number) -> {
          Origins.Origin origin = origins.of(draft);
          steps.add(
              new Step(
                  number,
                  draft.kind,
                  Words.oneLine(literals.unmask(requireNonNull(draft.title))),
                  draft.details.stream().map(literals::unmask).map(Words::oneLine).toList(),
                  draft.inputs.stream().map(input -> numbers.get(input.shown())).toList(),
                  origin.relations(),
                  draft.kind == Step.Kind.SINK ? draft.planned.tableName() : null,
                  origin.place(),
                  draft.emitsUpdates,
                  draft.state,
                  null));
        });
    this.explanation =
        new Explanation(job.pipeline().name(), job.pipeline().isStreaming(), List.copyOf(steps));
  }

  /** A projection comes right after its input, since it may name results for the other readers. */
  private static Map<PlannedStep, Draft> drafts(
      List<PlannedStep> all, Wording wording, Literals literals) {
    Map<PlannedStep, List<PlannedStep>> projections =
        all.stream()
            .filter(step -> step.is("calc"))
            .collect(groupingBy(step -> step.inputs().get(0)));
    Map<PlannedStep, Draft> drafts = new HashMap<>();
    Deque<PlannedStep> open = new ArrayDeque<>(all);
    while (!open.isEmpty()) {
      PlannedStep step = open.pop();
      if (!drafts.containsKey(step)) {
        Draft draft = new Draft(step, literals, step.inputs().stream().map(drafts::get).toList());
        wording.apply(draft);
        drafts.put(step, draft);
        projections.getOrDefault(step, List.of()).forEach(open::push);
      }
    }
    return drafts;
  }

  /** Keeps each step an operator of its own, which says what step it is for. */
  public static Configuration settings() {
    return new Configuration()
        .set(StreamingOperators.FUSE, false)
        .set(OptimizerConfigOptions.TABLE_OPTIMIZER_MULTIPLE_INPUT_ENABLED, false)
        .set(ExecutionConfigOptions.TABLE_EXEC_OPERATOR_FUSION_CODEGEN_ENABLED, false)
        .set(ExecutionConfigOptions.TABLE_EXEC_SIMPLIFY_OPERATOR_NAME_ENABLED, true);
  }

  public Explanation explanation() {
    return explanation;
  }

  /** Flink's step that this one stands for, and then those that are folded into it. */
  public List<PlannedStep> partsOf(Step step) {
    return requireNonNull(parts.get(step.number()));
  }
}
