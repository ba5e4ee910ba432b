package dev.millrace.compiler.report;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.SourceFile;
import java.util.stream.Collectors;

/** The lines of a spec that define one source, view or sink. */
record Excerpt(String file, int line, String text) {
  /** From the line of a key to the last that is indented further, or that closes a brace. */
  static Excerpt of(Location key) {
    SourceFile file = key.file();
    int margin = indentOf(file.line(key.line()));
    int last = key.line();
    for (int next = last + 1; file.startOf(next) < file.text().length(); next++) {
      String line = file.line(next);
      if (indentOf(line) > margin || (indentOf(line) == margin && line.strip().startsWith("}"))) {
        last = next;
      } else if (!line.isEmpty() && !line.strip().startsWith("#")) {
        break;
      }
    }
    String text =
        file.text()
            .substring(file.startOf(key.line()), file.startOf(last + 1))
            .lines()
            .map(line -> line.substring(Math.min(margin, indentOf(line))))
            .collect(Collectors.joining("\n"));
    return new Excerpt(file.fileName(), key.line(), Masks.inComments(text));
  }

  private static int indentOf(String line) {
    return line.length() - line.stripLeading().length();
  }
}
