package dev.millrace.maven;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.apache.maven.artifact.Artifact;

/** A digest of all that the compiler read and wrote when it last succeeded. */
final class Stamp {
  private final CompileRequest request;
  private final Path file;

  /** Taken before the compiler starts, so that an edit made while it runs counts as a change. */
  private final String given;

  Stamp(CompileRequest request, List<Artifact> classPath) throws IOException {
    this.request = request;
    this.file = request.workDirectory().resolve("stamp.txt");
    MessageDigest digest = sha256();
    add(digest, request + " " + Runtime.version().feature());
    addContent(digest, request.specDirectory());
    for (Artifact artifact : classPath) {
      Path path = artifact.getFile().toPath();
      add(digest, artifact.getId());
      if (artifact.isSnapshot() || Files.isDirectory(path)) {
        addContent(digest, path);
      } else {
        // Releases hardly ever change, and Flink's jars alone would take a second to read.
        add(digest, Files.size(path) + " " + Files.getLastModifiedTime(path));
      }
    }
    this.given = HexFormat.of().formatHex(digest.digest());
  }

  boolean isCurrent() throws IOException {
    try {
      return Files.exists(file) && Files.readString(file).equals(text());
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
    MessageDigest digest = sha256();
    for (Path input : inputs()) {
      addContent(digest, input);
    }
    addContent(digest, request.sourceOutput());
    addContent(digest, request.resourceOutput());
    addContent(digest, request.workDirectory().resolve(CompileRequest.REPORT));
    addContent(digest, request.workDirectory().resolve(CompileRequest.FACTORIES));
    return given + "\n" + HexFormat.of().formatHex(digest.digest()) + "\n";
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

  private static void addContent(MessageDigest digest, Path path) throws IOException {
    List<Path> files = Folders.files(path);
    add(digest, Integer.toString(files.size()));
    for (Path each : files) {
      add(digest, path.relativize(each) + " " + Files.size(each));
      try (OutputStream out = new DigestOutputStream(OutputStream.nullOutputStream(), digest)) {
        Files.copy(each, out);
      }
    }
  }

  private static void add(MessageDigest digest, String text) {
    digest.update(text.getBytes(UTF_8));
    digest.update((byte) 0);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256", e);
    }
  }
}
