package dev.millrace.compiler.problem;

import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The text of a spec, under the path that messages show. */
public final class SourceFile {
  private static final int MAX_BYTES = 8 << 20;

  private final String path;
  private final String text;
  private final int[] lineStarts;
  private final int linesBefore;

  public SourceFile(String path, String text) {
    this(path, text, 1);
  }

  /** A part of a file that is too large to hold, from the start of one of its lines. */
  public SourceFile(String path, String text, int firstLine) {
    this.linesBefore = firstLine - 1;
    this.path = path;
    this.text = text;
    this.lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(offset -> offset == 0 || text.charAt(offset - 1) == '\n')
            .toArray();
  }

  /** Reads a file however its lines end, or gives up. */
  public static SourceFile read(Path path, String shown) {
    Location start = new SourceFile(shown, "").start();
    try {
      if (Files.size(path) > MAX_BYTES) {
        throw ProblemKind.TOO_LARGE.at(start, "the file is larger than 8 MiB").abandon();
      }
      return new SourceFile(
          shown, Files.readString(path).replaceFirst("^\\uFEFF", "").replaceAll("\r\n?", "\n"));
    } catch (CharacterCodingException e) {
      throw ProblemKind.UNREADABLE_FILE
          .at(start, "the file is not UTF-8")
          .hint("save it as UTF-8")
          .abandon();
    } catch (IOException e) {
      throw ProblemKind.UNREADABLE_FILE
          .at(start, "the file cannot be read: " + e.getMessage())
          .abandon();
    }
  }

  /** A path as messages show it: from the project's folder. */
  public static String shown(Path project, Path path) {
    return project.relativize(path).toString().replace(File.separatorChar, '/');
  }

  public String path() {
    return path;
  }

  public String fileName() {
    return path.substring(path.lastIndexOf('/') + 1);
  }

  /** The file's name without its extension. */
  public String name() {
    return fileName().replaceFirst("\\.[^.]*$", "");
  }

  public String text() {
    return text;
  }

  /** The place of a problem with the file as a whole. */
  public Location start() {
    return new Location(this, 0, 0);
  }

  /** The line, counted from 1, that holds an offset. */
  int lineOf(int offset) {
    int found = Arrays.binarySearch(lineStarts, offset);
    return linesBefore + (found >= 0 ? found + 1 : -found - 1);
  }

  /** The offset at which a line, counted from 1, starts. */
  public int startOf(int line) {
    int index = line - linesBefore - 1;
    return index < lineStarts.length ? lineStarts[index] : text.length();
  }

  public String line(int line) {
    return text.substring(startOf(line), startOf(line + 1)).stripTrailing();
  }
}
