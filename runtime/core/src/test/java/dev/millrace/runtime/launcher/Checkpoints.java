package dev.millrace.runtime.launcher;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

final class Checkpoints {
  private Checkpoints() {}

  static boolean existIn(Path stateFolder) {
    try (Stream<Path> files = Files.walk(stateFolder)) {
      return files.anyMatch(file -> file.endsWith("_metadata"));
    } catch (IOException | UncheckedIOException replacedWhileLooking) {
      return false;
    }
  }
}
