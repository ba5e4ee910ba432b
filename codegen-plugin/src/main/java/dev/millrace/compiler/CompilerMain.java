package dev.millrace.compiler;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The compiler as a process. It exits with 1 if the specs have errors. */
public final class CompilerMain {
  private CompilerMain() {}

  /** Takes the file of a {@link CompileRequest}, and a digest of the JDK and the class path. */
  public static void main(String[] arguments) throws IOException {
    CompileRequest request = CompileRequest.read(Path.of(arguments[0]));
    Generation.Result result = Generation.run(request, arguments[1], pipeline -> {});
    Messages messages = new Messages().problems(result.problems());
    if (!result.hasErrors()) {
      messages.news(news(result));
    }
    messages.write(request);
    Files.write(
        request.workDirectory().resolve(CompileRequest.INPUTS),
        result.inputs().stream().map(Path::toString).toList());
    Files.write(
        request.workDirectory().resolve(CompileRequest.FACTORIES),
        result.outputs().stream()
            .flatMap(output -> output.factories().stream())
            .map(NeededFactory::line)
            .toList());
    System.exit(result.hasErrors() ? 1 : 0);
  }

  private static String news(Generation.Result result) {
    if (result.checked().isEmpty()) {
      return "No spec had to be checked again";
    }
    int others = result.outputs().size() - result.checked().size();
    return "Generated "
        + String.join(", ", result.checked())
        + (others == 0
            ? ""
            : "; " + others + " more " + (others == 1 ? "is" : "are") + " unchanged");
  }
}
