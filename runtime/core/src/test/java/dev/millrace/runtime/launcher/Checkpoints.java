package dev.millrace.runtime.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

final class Checkpoints {
  private Checkpoints() {}

  static boolean existIn(Path folder) {
    return Files.exists(folder) && newestIn(folder) > 0;
  }

  /** The number of the newest that is whole, or 0. */
  static long newestIn(Path folder) {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .filter(file -> file.toString().matches(".*/chk-\\d+/_metadata"))
          .mapToLong(
              file ->
                  Long.parseLong(
                      file.getParent().getFileName().toString().substring("chk-".length())))
          .max()
          .orElse(0);
    } catch (IOException | UncheckedIOException justDeleted) {
      return newestIn(folder);
    }
  }
}
