package dev.millrace.compiler.problem;

/** A stretch of a spec, from one offset up to another. */
public record Location(SourceFile file, int start, int end) {
  public int line() {
    return file.lineOf(start);
  }

  /** In characters, counted from 1. */
  public int column() {
    return file.text().codePointCount(file.startOf(line()), start) + 1;
  }

  public String text() {
    return file.text().substring(start, end);
  }

  @Override
  public String toString() {
    return file.path() + ":" + line() + ":" + column();
  }
}
