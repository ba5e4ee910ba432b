package dev.millrace.compiler.lock;

import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.Compiler;
import dev.millrace.compiler.Messages;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.runtime.upgrade.Lock;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The {@code lock} goal as a process. It exits with 1 if nothing could be locked. */
public final class LockMain {
  private LockMain() {}

  /** Takes the file of a {@link CompileRequest}, and a pipeline's name or nothing for all. */
  public static void main(String[] arguments) throws IOException {
    CompileRequest request = CompileRequest.read(Path.of(arguments[0]));
    Messages messages = new Messages();
    boolean isDone = lock(request, arguments[1], messages);
    messages.write(request);
    System.exit(isDone ? 0 : 1);
  }

  /**
   * Writes nothing unless the specs build, so a breaking edit cannot be locked under its old
   * version.
   */
  public static boolean lock(CompileRequest request, String name, Messages messages)
      throws IOException {
    List<String> known = new ArrayList<>();
    Compiler.Result result =
        Compiler.withFunctions(
            request,
            functions ->
                Compiler.check(
                    request,
                    functions,
                    files -> {
                      List<Spec> all = files.pipelines(request.specDirectory());
                      all.forEach(spec -> known.add(spec.name().value()));
                      return all.stream()
                          .filter(spec -> name.isEmpty() || spec.name().value().equals(name))
                          .toList();
                    }));
    messages.problems(
        result.problems().stream()
            .filter(problem -> problem.kind().severity() != ProblemKind.Severity.NOTE)
            .toList());
    if (result.hasErrors()) {
      return false;
    }
    if (result.pipelines().isEmpty()) {
      messages.failure(
          name.isEmpty()
              ? "There are no specs in " + request.specDirectory()
              : "There is no pipeline '" + name + "'; " + Suggestions.hint(name, known));
      return false;
    }
    for (CompiledPipeline pipeline : result.pipelines()) {
      LockFile file = LockFile.of(pipeline.spec(), request.projectDirectory());
      messages.news(
          file.write(Lock.of(pipeline.inventories()))
              ? "Locked version %s in %s; commit it"
                  .formatted(pipeline.spec().version(), file.shown())
              : file.shown() + " is up to date");
    }
    return true;
  }
}
