package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The compiler as a process. It exits with 1 if the specs have errors. */
public final class CompilerMain {
  private CompilerMain() {}

  /** Takes the file of a {@link CompileRequest}. */
  public static void main(String[] arguments) throws IOException {
    CompileRequest request = CompileRequest.read(Path.of(arguments[0]));
    Compiler.Result result = Compiler.compile(request);
    List<String> report = new ArrayList<>();
    for (Problem problem : result.problems()) {
      String severity =
          switch (problem.kind().severity()) {
            case ERROR -> "E ";
            case WARNING -> "W ";
            case NOTE -> "I ";
          };
      problem.render().lines().forEach(line -> report.add(severity + line));
    }
    if (!result.hasErrors()) {
      report.add(
          "I Generated "
              + result.pipelines().stream()
                  .map(pipeline -> pipeline.spec().name().value())
                  .collect(joining(", ")));
    }
    Files.write(
        request.workDirectory().resolve(CompileRequest.REPORT),
        String.join("\n", report).getBytes(UTF_8));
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
