package dev.millrace.compiler;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.emit.Emitted;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.SourceFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * All that a build gets from one spec without errors, as plain data.
 *
 * @param functionSources as {@link dev.millrace.compiler.resolve.UserFunctions#sourcesOf} gives
 */
record Output(
    Emitted files,
    List<NeededFactory> factories,
    Remarks remarks,
    Map<String, String> functionSources) {

  /**
   * Warnings and notes.
   *
   * @param texts of the files that they point into, by path
   */
  record Remarks(List<Remark> list, Map<String, String> texts) {
    static Remarks of(List<Problem> problems) {
      Map<String, String> texts = new HashMap<>();
      problems.stream()
          .map(problem -> problem.location().file())
          .forEach(file -> texts.put(file.path(), file.text()));
      return new Remarks(problems.stream().map(Remark::of).toList(), texts);
    }

    List<Problem> problems() {
      Map<String, SourceFile> files = new HashMap<>();
      texts.forEach((path, text) -> files.put(path, new SourceFile(path, text)));
      return list.stream()
          .map(remark -> remark.in(requireNonNull(files.get(remark.path()))))
          .toList();
    }
  }

  record Remark(ProblemKind kind, String path, int start, int end, String message, String hint) {
    static Remark of(Problem problem) {
      Location place = problem.location();
      return new Remark(
          problem.kind(),
          place.file().path(),
          place.start(),
          place.end(),
          problem.message(),
          problem.hint());
    }

    Problem in(SourceFile file) {
      return new Problem(kind, new Location(file, start, end), message, hint);
    }
  }
}
