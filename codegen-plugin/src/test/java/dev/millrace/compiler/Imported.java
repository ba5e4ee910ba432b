package dev.millrace.compiler;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.importing.Import;
import dev.millrace.compiler.importing.ImportRequest;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.runtime.Pipeline;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the import makes of a file, in a project that is laid out as for {@link Build}. */
record Imported(Path folder, Import.Result result) {
  static Imported of(Path folder, Path file) {
    return of(folder, file, null, Map.of());
  }

  static Imported of(Path folder, Path file, String name, Map<String, String> options) {
    try {
      return new Imported(
          folder, Import.run(new ImportRequest(Build.request(folder, true), file, name, options)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Saves a Flink SQL script in the project, and imports it. */
  static Imported ofScript(Path folder, String script) {
    try {
      Files.createDirectories(folder);
      return of(folder, Files.writeString(folder.resolve("job.sql"), script));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  List<Problem> problems() {
    return result.problems();
  }

  /** The problems as the goal prints them. */
  String report() {
    return problems().stream().map(problem -> problem.render() + "\n").collect(joining());
  }

  Imported succeeded() {
    assertThat(result.hasErrors())
        .withFailMessage(() -> report() + (result.written().size() == 1 ? spec() : ""))
        .isFalse();
    return this;
  }

  /** The only spec that was written, without the line that names its schema. */
  String spec() {
    assertThat(result.written()).withFailMessage(this::report).hasSize(1);
    try {
      return Files.readString(result.written().get(0)).split("\n", 2)[1];
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The project's only pipeline. */
  Pipeline pipeline() {
    succeeded();
    return Build.of(folder, Map.of()).interpreted();
  }

  /** What the spec of a data file prints. Tests do not run in the project's folder. */
  List<String> rows(Path input) {
    return new Run(pipeline()).param("input", input).finish().changes();
  }
}
