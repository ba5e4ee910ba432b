package dev.millrace.maven;

import dev.millrace.compiler.CompileRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A project's folder, for tests that need no Maven. */
record Project(Path root) {
  CompileRequest request(String basePackage) {
    return new CompileRequest(
        root,
        root.resolve("specs"),
        List.of(),
        root.resolve("sources"),
        root.resolve("resources"),
        root.resolve("work/generate"),
        basePackage,
        true);
  }

  Path write(String name, String text) throws IOException {
    Path file = root.resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
    return file;
  }

  List<String> filesIn(String folder) throws IOException {
    Path path = root.resolve(folder);
    return Folders.files(path).stream().map(file -> Folders.relativeName(path, file)).toList();
  }
}
