package dev.millrace.compiler.importing;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.resolve.UserFunctions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A file, or a folder of data, that is to become a spec.
 *
 * @param endings those of the files that are meant, such as {@code csv}; a folder may hold others
 * @param shown the path for messages and for the spec: from the project's folder, if it is in there
 * @param name the pipeline's
 * @param options what the user has said about the format, such as {@code csv.charset}
 * @param functions finds the classes of the module's own functions
 */
public record Original(
    Path path,
    List<String> endings,
    String shown,
    String name,
    Map<String, String> options,
    UserFunctions functions) {
  /** Reads the whole file, as a spec is read. */
  public SourceFile text() {
    return SourceFile.read(path, shown);
  }

  /** The place of a problem with the file as a whole. */
  public Location start() {
    return new SourceFile(shown, "").start();
  }
}
