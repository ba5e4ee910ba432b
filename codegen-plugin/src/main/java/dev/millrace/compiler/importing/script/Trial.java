package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.Compiler;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.importing.yaml.YamlWriter;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.read.SpecReader;
import dev.millrace.compiler.resolve.UserFunctions;
import dev.millrace.compiler.spec.Spec;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A draft as the compiler has judged it. */
final class Trial {
  /**
   * One of the compiler's errors.
   *
   * @param section the top-level key that it is under
   * @param entry the index of the entry that it is in
   */
  record Objection(Problem problem, String section, int entry) {
    boolean is(ProblemKind kind) {
      return problem.kind() == kind;
    }

    /** The line of the spec that it marks. */
    String line() {
      SourceFile spec = problem.location().file();
      int line = problem.location().line();
      return spec.text().substring(spec.startOf(line), spec.startOf(line + 1)).strip();
    }
  }

  private final List<Objection> objections;
  private final Optional<Spec> spec;
  private final Optional<CompiledPipeline> pipeline;

  Trial(Node.Mapping draft, UserFunctions functions) {
    Problems problems = new Problems();
    SourceFile file = new SourceFile("draft.yaml", YamlWriter.write(draft));
    spec = problems.attempt(() -> SpecReader.read(file, problems));
    pipeline =
        spec.flatMap(read -> problems.attempt(() -> Compiler.check(read, functions, problems)));
    objections = problems.sorted().stream().filter(Problem::isError).map(Trial::objection).toList();
  }

  List<Objection> objections() {
    return objections;
  }

  Optional<LoweredRelation> relation(String name) {
    return pipeline.stream()
        .flatMap(compiled -> compiled.relations().stream())
        .filter(relation -> relation.id().equals(name))
        .findFirst();
  }

  /** The column of a sink whose type an objection marks. */
  Optional<String> sinkColumn(Objection objection) {
    return spec.stream()
        .flatMap(read -> read.sinks().stream())
        .flatMap(sink -> sink.columns().stream())
        .filter(
            column ->
                column.type() != null
                    && column.type().location().equals(objection.problem().location()))
        .map(column -> column.name().value())
        .findFirst();
  }

  /** By the draft's layout, since an entry that cannot be read is not in the spec. */
  private static Objection objection(Problem problem) {
    String section = "";
    int entry = -1;
    for (String line :
        problem.location().file().text().lines().limit(problem.location().line()).toList()) {
      if (line.matches("\\S.*")) {
        section = StringUtils.substringBefore(line, ":");
        entry = -1;
      } else if (line.matches(" {2}\\S.*")) {
        entry++;
      }
    }
    return new Objection(problem, entry < 0 ? "" : section, entry);
  }
}
