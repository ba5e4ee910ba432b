package dev.millrace.compiler.problem;

import dev.millrace.runtime.print.TextWidth;
import java.util.Locale;

/**
 * One thing wrong with a spec.
 *
 * @param hint what to do about it, or nothing
 */
public record Problem(ProblemKind kind, Location location, String message, String hint) {
  /** How much of a long line is shown on each side of the place. */
  private static final int CONTEXT = 100;

  public Problem hint(String hint) {
    return new Problem(kind, location, message, hint);
  }

  /** For {@code throw}: gives up the piece of work that found this problem. */
  public Abandoned abandon() {
    return new Abandoned(this);
  }

  public boolean isError() {
    return kind.severity() == ProblemKind.Severity.ERROR;
  }

  /** The message, the source line, and the hint under the place. */
  public String render() {
    String line = location.file().line(location.line());
    int from = Math.min(location.start() - location.file().startOf(location.line()), line.length());
    int to = Math.min(line.length(), from + Math.min(CONTEXT, location.end() - location.start()));
    int left = Math.max(0, from - CONTEXT);
    String shown = line.substring(left, Math.min(line.length(), to + CONTEXT));
    String gutter = String.format(Locale.ROOT, "%5d", location.line());
    String margin = " ".repeat(gutter.length()) + " | ";
    String severity = kind.severity().name().toLowerCase(Locale.ROOT);
    String underline =
        " ".repeat(TextWidth.of(line.substring(left, from)))
            + "^".repeat(Math.max(1, TextWidth.of(line.substring(from, to))));
    boolean fitsBeside = underline.length() + hint.length() < CONTEXT && !hint.contains("\n");
    String advice = (fitsBeside ? " " + hint : ("\n" + hint).replace("\n", "\n" + margin));
    return "%s: %s: %s [%s]\n%s | %s\n%s%s%s"
        .formatted(
            location,
            severity,
            printable(message),
            kind.id(),
            gutter,
            printable(shown),
            margin,
            underline,
            hint.isEmpty() ? "" : advice.stripTrailing());
  }

  private static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
