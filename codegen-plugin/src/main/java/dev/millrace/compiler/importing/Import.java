package dev.millrace.compiler.importing;

import dev.millrace.compiler.Compiler;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.resolve.UserFunctions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes the specs that a file or a folder gives, and checks them as a build would. */
public final class Import {
  /**
   * What an import found and did.
   *
   * @param problems those of the originals, then those of the specs that were written
   */
  public record Result(List<Problem> problems, List<Path> written) {
    public boolean hasErrors() {
      return problems.stream().anyMatch(Problem::isError);
    }
  }

  private Import() {}

  public static Result run(ImportRequest request) throws IOException {
    return Compiler.withFunctions(request.project(), functions -> run(request, functions));
  }

  private static Result run(ImportRequest request, UserFunctions functions) {
    Problems problems = new Problems();
    SpecFolder folder = new SpecFolder(request.project());
    List<Path> written =
        problems.eachThatWorks(
            problems.attempt(() -> new Originals(request, functions).find()).orElse(List.of()),
            found -> write(found, folder, problems));
    List<Problem> all = new ArrayList<>(problems.sorted());
    all.addAll(
        Compiler.check(request.project(), functions, files -> files.pipelines(written)).problems());
    return new Result(all, written);
  }

  private static Path write(Originals.Found found, SpecFolder folder, Problems problems) {
    folder.checkName(found.original());
    int failures = problems.failures();
    Node.Mapping spec = found.kind().importer().spec(found.original(), problems);
    if (problems.failures() > failures) {
      throw Abandoned.quietly();
    }
    return folder.write(found.original(), spec);
  }
}
