package dev.millrace.compiler.importing;

import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.Messages;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.SourceFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The import as a process. It exits with 1 if there are errors. */
public final class ImportMain {
  private ImportMain() {}

  /**
   * Takes the file of a {@link CompileRequest}, the path to import, the pipeline's name or the
   * empty string, and then the key and the value of each option.
   */
  public static void main(String[] arguments) throws IOException {
    CompileRequest project = CompileRequest.read(Path.of(arguments[0]));
    Map<String, String> options = new TreeMap<>();
    for (int index = 3; index < arguments.length; index += 2) {
      options.put(arguments[index], arguments[index + 1]);
    }
    String name = arguments[2].isEmpty() ? null : arguments[2];
    Import.Result result =
        Import.run(new ImportRequest(project, Path.of(arguments[1]), name, options));

    Messages messages = new Messages().problems(result.problems());
    for (Path spec : result.written()) {
      String shown = SourceFile.shown(project.projectDirectory(), spec);
      if (result.problems().stream()
          .filter(Problem::isError)
          .anyMatch(problem -> problem.location().file().path().equals(shown))) {
        messages.failure("Wrote " + shown + ", which builds once the errors above are mended");
      } else {
        messages.news("Wrote " + shown);
      }
    }
    if (result.written().isEmpty()) {
      messages.failure("No spec was written");
    }
    messages.write(project);
    System.exit(result.hasErrors() ? 1 : 0);
  }
}
