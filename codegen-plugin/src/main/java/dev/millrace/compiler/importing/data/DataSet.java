package dev.millrace.compiler.importing.data;

import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.PARTITION_DEFAULT_NAME;
import static org.apache.flink.connector.file.table.FileSystemConnectorOptions.SOURCE_PATH_REGEX_PATTERN;

import dev.millrace.compiler.importing.Original;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.TextFormat;
import dev.millrace.runtime.format.file.FileSet;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.flink.core.fs.Path;

/**
 * The files that a source will read.
 *
 * @param format with the user's options, and the charset if the first file declares it
 * @param options the connector's, apart from the path
 */
record DataSet(
    Original original, List<DataFile> files, Format format, Map<String, String> options) {
  static DataSet of(Original original, TextFormat text, Problems problems) {
    try {
      return find(original, Format.of(text, original), problems);
    } catch (IOException e) {
      throw DataFile.unreadable(original.shown(), e);
    }
  }

  private static DataSet find(Original original, Format given, Problems problems)
      throws IOException {
    Path root = new Path(original.path().toString());
    FileSet set = new FileSet(original.name(), root, null, PARTITION_DEFAULT_NAME.defaultValue());
    String pattern = "(?i).*\\.(%s)(\\.\\w+)?".formatted(String.join("|", original.endings()));
    List<Path> all = set.paths();
    List<Path> meant = all.stream().filter(path -> path.getPath().matches(pattern)).toList();
    if (meant.isEmpty()) {
      throw ProblemKind.CANNOT_IMPORT.at(original.start(), "there is no file to read").abandon();
    } else if (meant.size() < all.size()) {
      problems.add(
          ProblemKind.IMPORT_CHOICE.at(
              original.start(),
              "the spec reads the .%s files, and leaves out the other %d"
                  .formatted(
                      String.join(" and .", original.endings()), all.size() - meant.size())));
    }
    Format format = withDeclaredCharset(given, meant.get(0));
    RecordFormat plain = format.reader();
    List<DataFile> files = new ArrayList<>();
    for (Path path : meant) {
      String below =
          Files.isDirectory(original.path())
              ? path.getPath().substring(root.getPath().length())
              : "";
      files.add(new DataFile(path, original.shown() + below, set.partitionOf(path), plain));
    }
    return new DataSet(
        original,
        files,
        format,
        meant.size() < all.size() ? Map.of(SOURCE_PATH_REGEX_PATTERN.key(), pattern) : Map.of());
  }

  /** Only a byte-order mark settles a charset. Any other is the user's to name. */
  private static Format withDeclaredCharset(Format format, Path file) throws IOException {
    try (InputStream bytes = DataFile.bytes(file);
        BOMInputStream marked =
            BOMInputStream.builder()
                .setInputStream(bytes)
                .setByteOrderMarks(
                    ByteOrderMark.UTF_16LE,
                    ByteOrderMark.UTF_16BE,
                    ByteOrderMark.UTF_32LE,
                    ByteOrderMark.UTF_32BE)
                .get()) {
      return marked.hasBOM()
          ? format.with("charset", marked.getBOMCharsetName().replaceFirst("[LB]E$", ""))
          : format;
    }
  }
}
