package dev.millrace.maven;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Changes to the build's folders that leave a file untouched when it is already right. */
final class Folders {
  private Folders() {}

  /** Writes a file's content. */
  interface Content {
    void writeTo(Path file) throws IOException;
  }

  /** The regular files at or below a path, sorted. None if the path is missing. */
  static List<Path> files(Path path) throws IOException {
    if (!Files.exists(path)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile).sorted().toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** A file's name below a folder, with slashes on every system. */
  static String relativeName(Path folder, Path file) {
    return folder.relativize(file).toString().replace(folder.getFileSystem().getSeparator(), "/");
  }

  static void write(Path file, byte[] bytes) throws IOException {
    if (!Files.exists(file) || !Arrays.equals(Files.readAllBytes(file), bytes)) {
      replace(file, draft -> Files.write(draft, bytes));
    }
  }

  static void copy(Path source, Path file) throws IOException {
    if (!Files.exists(file) || Files.mismatch(source, file) >= 0) {
      replace(file, draft -> Files.copy(source, draft, StandardCopyOption.REPLACE_EXISTING));
    }
  }

  /** Replaces by renaming, so a job that is running from the old file goes on undisturbed. */
  static void replace(Path file, Content content) throws IOException {
    Files.createDirectories(file.getParent());
    Path draft = file.resolveSibling(file.getFileName() + ".draft");
    try {
      content.writeTo(draft);
      if (!Files.exists(file) || Files.mismatch(draft, file) >= 0) {
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static void delete(Path path) throws IOException {
    if (Files.exists(path)) {
      try (Stream<Path> all = Files.walk(path)) {
        for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(each);
        }
      }
    }
  }
}
