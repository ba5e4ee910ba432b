package dev.millrace.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a file sink has written. */
final class CsvFolder {
  private CsvFolder() {}

  /** The lines of all visible files, each of which must start with this header. */
  static List<String> rows(Path folder, String header) throws IOException {
    List<String> rows = new ArrayList<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "[!._]*")) {
      for (Path file : files) {
        assertThat(file).hasExtension("csv");
        List<String> lines = Files.readAllLines(file);
        assertThat(lines).startsWith(header);
        rows.addAll(lines.subList(1, lines.size()));
      }
    }
    return rows;
  }
}
