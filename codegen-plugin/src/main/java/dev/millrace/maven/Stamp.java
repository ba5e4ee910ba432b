package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import dev.millrace.compiler.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.apache.maven.artifact.Artifact;

/** A digest of all that the compiler read and wrote when it last succeeded. */
final class Stamp {
  private final CompileRequest request;
  private final Path file;

  private final String toolchain;

  /** Taken before the compiler starts, so that an edit made while it runs counts as a change. */
  private final String given;

  Stamp(CompileRequest request, List<Artifact> classPath) throws IOException {
    this.request = request;
    this.file = request.workDirectory().resolve("stamp.txt");
    Digest tools = new Digest().add(Integer.toString(Runtime.version().feature()));
    for (Artifact artifact : classPath) {
      Path path = artifact.getFile().toPath();
      tools.add(artifact.getId());
      if (artifact.isSnapshot() || Files.isDirectory(path)) {
        addContent(tools, path);
      } else {
        // Releases hardly ever change, and Flink's jars alone would take a second to read.
        tools.add(Files.size(path) + " " + Files.getLastModifiedTime(path).toMillis());
      }
    }
    this.toolchain = tools.hex();
    Digest digest = new Digest().add(toolchain).add(request.toString());
    addContent(digest, request.specDirectory());
    this.given = digest.hex();
  }

  /** A digest of the JDK and the class path. */
  String toolchain() {
    return toolchain;
  }

  boolean isCurrent() throws IOException {
    try {
      String saved = Files.exists(file) ? Files.readString(file) : "";
      // After an edit to a spec there is no need to read all the output.
      return saved.startsWith(given) && saved.equals(text());
    } catch (InvalidPathException e) {
      return false;
    }
  }

  /** Marks the start of a compilation. */
  void clear() throws IOException {
    Files.createDirectories(request.workDirectory());
    Files.writeString(file, "");
  }

  /** Saves nothing if it is not certain which content of an input the compiler saw. */
  void save() throws IOException {
    FileTime start = Files.getLastModifiedTime(file);
    try {
      for (Path input : inputs()) {
        for (Path each : Folders.files(input)) {
          if (Files.getLastModifiedTime(each).compareTo(start) > 0) {
            return;
          }
        }
      }
    } catch (InvalidPathException e) {
      // Under an ASCII locale, Maven's JVM cannot name every file that the compiler's JVM can.
      return;
    }
    Files.writeString(file, text());
  }

  private String text() throws IOException {
    Digest digest = new Digest();
    for (Path input : inputs()) {
      addContent(digest, input);
    }
    addContent(digest, request.sourceOutput());
    addContent(digest, request.resourceOutput());
    addContent(digest, request.workDirectory().resolve(CompileRequest.REPORT));
    addContent(digest, request.workDirectory().resolve(CompileRequest.FACTORIES));
    return given + "\n" + digest.hex() + "\n";
  }

  private List<Path> inputs() throws IOException {
    Path list = request.workDirectory().resolve(CompileRequest.INPUTS);
    return Files.exists(list)
        ? Files.readAllLines(list).stream()
            .filter(line -> !line.isEmpty())
            .map(request.projectDirectory()::resolve)
            .toList()
        : List.of();
  }

  private static void addContent(Digest digest, Path path) throws IOException {
    List<Path> files = Folders.files(path);
    digest.add(Integer.toString(files.size()));
    for (Path each : files) {
      digest.add(path.relativize(each).toString()).addContent(each);
    }
  }
}
