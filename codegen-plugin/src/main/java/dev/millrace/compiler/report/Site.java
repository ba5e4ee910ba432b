package dev.millrace.compiler.report;

import dev.millrace.compiler.AllCores;
import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.Compiler;
import dev.millrace.compiler.Messages;
import dev.millrace.compiler.diagram.Diagram;
import dev.millrace.compiler.emit.Emitter;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.resolve.UserFunctions;
import dev.millrace.runtime.Arguments;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The report of one project.
 *
 * @param folder gets the report, and holds nothing else afterwards
 * @param environment is shown in the pipelines that have it
 */
public record Site(CompileRequest request, Path folder, String project, String environment) {
  static final String PAGE = "index.html";
  static final String FLOW = "flow.svg";
  static final String PLAN = "plan.svg";
  static final String LINEAGE = "openlineage.json";

  /** Tells whether it was written. If not, the messages say why, and the last report stays. */
  public boolean write(Messages messages) throws IOException {
    Map<Path, String> files =
        Compiler.withFunctions(request, functions -> files(functions, messages));
    if (files.isEmpty()) {
      return false;
    }
    Emitter.mirror(folder, files);
    messages.news("Wrote " + folder.resolve(PAGE));
    return true;
  }

  private Map<Path, String> files(UserFunctions functions, Messages messages) {
    Compiler.Result result =
        Compiler.check(request, functions, specs -> specs.pipelines(request.specDirectory()));
    // The pages show an edit that breaks the lock, so that it can be discussed.
    List<Problem> errors = result.problems().stream().filter(Compiler::spoilsPipelines).toList();
    if (!errors.isEmpty()) {
      messages.problems(errors);
      return Map.of();
    }
    List<String> known =
        result.pipelines().stream()
            .flatMap(each -> environmentsOf(each).stream())
            .distinct()
            .toList();
    if (!environment.isEmpty() && !known.contains(environment)) {
      messages.failure(
          "No pipeline has the environment '"
              + environment
              + "'\n"
              + Suggestions.hint(environment, known));
      return Map.of();
    }
    Map<Path, String> files = new HashMap<>();
    Map<String, Subject> subjects = new LinkedHashMap<>();
    // Some file systems ignore letter case.
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.add(PAGE);
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    for (Subject subject : AllCores.map(result.pipelines(), this::subjectOf, unused -> true)) {
      String name = subject.info().name();
      while (!names.add(name)) {
        name += "_";
      }
      subjects.put(name, subject);
      Diagram flow = FlowDiagram.of(subject);
      Diagram plan = PlanDiagram.of(subject);
      Path own = folder.resolve(name);
      files.put(own.resolve(PAGE), PipelinePage.of(subject, project, flow, plan));
      files.put(own.resolve(FLOW), flow.file());
      files.put(own.resolve(PLAN), plan.file());
      files.put(own.resolve(LINEAGE), OpenLineage.of(subject, project, now));
    }
    files.put(folder.resolve(PAGE), IndexPage.of(project, subjects));
    return files;
  }

  private Subject subjectOf(CompiledPipeline pipeline) {
    return new Subject(
        pipeline,
        environmentsOf(pipeline).contains(environment) ? environment : Arguments.NO_ENVIRONMENT,
        request.projectDirectory());
  }

  private static List<String> environmentsOf(CompiledPipeline pipeline) {
    return pipeline.spec().environments().stream().map(each -> each.name().value()).toList();
  }
}
