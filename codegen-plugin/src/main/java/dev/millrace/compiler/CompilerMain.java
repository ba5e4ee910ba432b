package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The compiler as a process. It exits with 1 if the specs have errors. */
public final class CompilerMain {
  private CompilerMain() {}

  /** Takes the file of a {@link CompileRequest}. */
  public static void main(String[] arguments) throws IOException {
    CompileRequest request = CompileRequest.read(Path.of(arguments[0]));
    Compiler.Result result = Compiler.compile(request);
    Messages messages = new Messages().problems(result.problems());
    if (!result.hasErrors()) {
      messages.news(
          "Generated "
              + result.pipelines().stream()
                  .map(pipeline -> pipeline.spec().name().value())
                  .collect(joining(", ")));
    }
    messages.write(request);
    Files.write(
        request.workDirectory().resolve(CompileRequest.INPUTS),
        result.inputs().stream().map(Path::toString).toList());
    Files.write(
        request.workDirectory().resolve(CompileRequest.FACTORIES),
        result.pipelines().stream()
            .flatMap(pipeline -> NeededFactories.of(pipeline.spec()))
            .map(NeededFactory::line)
            .toList());
    System.exit(result.hasErrors() ? 1 : 0);
  }
}
