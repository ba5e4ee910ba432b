package dev.millrace.compiler.problem;

import java.util.Arrays;
import java.util.stream.IntStream;

/** The text of a spec, under the path that messages show. */
public final class SourceFile {
  private final String path;
  private final String text;
  private final int[] lineStarts;

  public SourceFile(String path, String text) {
    this.path = path;
    this.text = text;
    this.lineStarts =
        IntStream.rangeClosed(0, text.length())
            .filter(offset -> offset == 0 || text.charAt(offset - 1) == '\n')
            .toArray();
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
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The offset at which a line, counted from 1, starts. */
  public int startOf(int line) {
    return line <= lineStarts.length ? lineStarts[line - 1] : text.length();
  }

  String line(int line) {
    return text.substring(startOf(line), startOf(line + 1)).stripTrailing();
  }
}
