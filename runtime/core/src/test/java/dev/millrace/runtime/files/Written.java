package dev.millrace.runtime.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** Reads a sink's folder as another program would. */
final class Written {
  private Written() {}

  /** Every file, hidden or not, relative to the folder. */
  static List<String> allFiles(Path folder) throws IOException {
    if (!Files.exists(folder)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  /** Does not look at hidden entries at all, since a running job renames them. */
  static List<String> files(Path folder) {
    List<String> files = new ArrayList<>();
    for (String name : Objects.requireNonNullElse(folder.toFile().list(), new String[0])) {
      if (name.startsWith(".") || name.startsWith("_")) {
        continue;
      }
      if (Files.isDirectory(folder.resolve(name))) {
        files(folder.resolve(name)).forEach(inner -> files.add(name + "/" + inner));
      } else {
        files.add(name);
      }
    }
    return files.stream().sorted().toList();
  }

  /** Each line after the name of its partition's folder, file by file. */
  static List<String> lines(Path folder) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String file : files(folder)) {
      Files.readAllLines(folder.resolve(file))
          .forEach(line -> lines.add(file.substring(0, file.lastIndexOf('/') + 1) + line));
    }
    return lines;
  }
}
