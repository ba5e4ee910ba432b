package dev.millrace.compiler;

import dev.millrace.compiler.emit.TestEmitter;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.read.TestFiles;
import dev.millrace.runtime.wiring.Resources;
import dev.millrace.runtime.wiring.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Turns the test files of a project into JUnit classes. It goes by what the spec compiler has left
 * beside the pipelines' classes, so it plans nothing.
 */
public final class TestCompiler {
  /**
   * What a compilation found and did.
   *
   * @param files empty if there are errors
   * @param inputs every file and folder that the result depends on, but for the tests' own folder
   */
  public record Result(Problems problems, List<TestFiles.Tests> files, Set<Path> inputs) {}

  private TestCompiler() {}

  /**
   * Writes nothing unless all the files are free of errors.
   *
   * @param request names the tests' folders where the spec compiler's names those of the specs
   * @param pipelines the spec compiler's generated resources
   */
  public static Result compile(CompileRequest request, Path pipelines) throws IOException {
    List<Wiring> wirings = new ArrayList<>();
    if (Files.isDirectory(pipelines)) {
      try (Stream<Path> all = Files.walk(pipelines)) {
        for (Path file : all.filter(path -> path.toString().endsWith(Wiring.SUFFIX)).toList()) {
          wirings.add(Resources.read(file, Wiring.class));
        }
      }
    }
    Problems problems = new Problems();
    TestFiles reader = new TestFiles(request.projectDirectory(), wirings, problems);
    List<TestFiles.Tests> files = reader.in(request.specDirectory());
    if (!problems.hasErrors()) {
      TestEmitter.emit(files, request);
    }
    Set<Path> inputs = new TreeSet<>(reader.dataFiles());
    inputs.add(pipelines);
    return new Result(problems, problems.hasErrors() ? List.of() : files, inputs);
  }

  /**
   * Takes the file of a {@link CompileRequest} and the pipelines' folder. Exits with 1 on errors.
   */
  public static void main(String[] arguments) throws IOException {
    CompileRequest request = CompileRequest.read(Path.of(arguments[0]));
    Result result = compile(request, Path.of(arguments[1]));
    Messages messages = new Messages().problems(result.problems().sorted());
    for (TestFiles.Tests file : result.files()) {
      int count = file.suite().tests().size();
      messages.news(
          "Generated "
              + count
              + (count == 1 ? " test" : " tests")
              + " from "
              + file.file().fileName());
    }
    messages.write(request);
    Files.write(
        request.workDirectory().resolve(CompileRequest.INPUTS),
        result.inputs().stream().map(Path::toString).toList());
    System.exit(result.problems().hasErrors() ? 1 : 0);
  }
}
