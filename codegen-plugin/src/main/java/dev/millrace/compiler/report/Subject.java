package dev.millrace.compiler.report;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.diagram.Arrow;
import dev.millrace.compiler.diagram.Box;
import dev.millrace.compiler.lineage.Lineage;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.explain.Explanation;
import dev.millrace.runtime.explain.Step;
import dev.millrace.runtime.launcher.console.Secrets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** All that the report knows of one pipeline. */
final class Subject {
  private final CompiledPipeline pipeline;
  private final String environment;
  private final PipelineInfo info;
  private final Lineage lineage;
  private final Explanation plan;
  private final Secrets hidden;
  private final @Nullable Changes changes;
  private final Map<String, Part> parts = new LinkedHashMap<>();
  private final Map<String, List<String>> readers = new HashMap<>();
  private final Map<String, List<Step>> steps = new HashMap<>();
  private final Set<String> used = new HashSet<>();

  Subject(CompiledPipeline pipeline, String environment, Path project) {
    this.pipeline = pipeline;
    this.environment = environment;
    this.info = pipeline.interpreted().info();
    // First, since making a planner also sets up what Calcite keeps for each thread.
    this.plan = Plans.of(pipeline, environment);
    this.lineage = new Lineage(pipeline);
    this.hidden = Masks.hiddenDefaults(pipeline, environment);
    this.changes = Changes.of(pipeline, environment, project).orElse(null);
    List<Part> all = Parts.of(pipeline, environment, lineage);
    for (Part part : all) {
      parts.put(part.id(), part);
      for (Arrow input : part.inputs()) {
        readers.computeIfAbsent(input.from(), unused -> new ArrayList<>()).add(part.id());
      }
    }
    for (int index = all.size() - 1; index >= 0; index--) {
      Part part = all.get(index);
      if (part.kind() == Part.Kind.SINK || readersOf(part).stream().anyMatch(used::contains)) {
        used.add(part.id());
      }
    }
    for (Step step : plan.steps()) {
      partsOf(step)
          .forEach(part -> steps.computeIfAbsent(part.id(), unused -> new ArrayList<>()).add(step));
    }
  }

  CompiledPipeline pipeline() {
    return pipeline;
  }

  String environment() {
    return environment;
  }

  PipelineInfo info() {
    return info;
  }

  Lineage lineage() {
    return lineage;
  }

  Explanation plan() {
    return plan;
  }

  /** Empty without a lock file. */
  Optional<Changes> changes() {
    return Optional.ofNullable(changes);
  }

  boolean has(String id) {
    return parts.containsKey(id);
  }

  /** Each after those that it reads. */
  List<Part> parts() {
    return List.copyOf(parts.values());
  }

  Part part(String id) {
    return requireNonNull(parts.get(id), id);
  }

  /** Their ids. */
  List<String> readersOf(Part part) {
    return readers.getOrDefault(part.id(), List.of());
  }

  /** Whether it is a sink, or a sink is made of it. */
  boolean isUsed(Part part) {
    return used.contains(part.id());
  }

  List<Step> stepsOf(Part part) {
    return steps.getOrDefault(part.id(), List.of());
  }

  List<String> detailsOf(Step step) {
    return step.details().stream().map(hidden::redact).toList();
  }

  /** Those whose work a step does, first the one that its line is in. */
  List<Part> partsOf(Step step) {
    return step.sink() != null
        ? List.of(part(Part.idOfSink(step.sink())))
        : step.relations().stream().map(relation -> part(Part.idOf(relation))).toList();
  }

  List<Box.Mark> marksOf(Part part) {
    List<Box.Mark> marks = new ArrayList<>(States.marks(stepsOf(part)));
    changes().ifPresent(all -> marks.addAll(all.of(part).marks()));
    if (!isUsed(part)) {
      marks.add(new Box.Mark("plain", "reaches no sink"));
    }
    return marks;
  }
}
