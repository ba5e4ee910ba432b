package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Text;
import java.util.Optional;
import java.util.regex.Pattern;

/** Notices values that YAML cuts short inside {@code [ ]} and <code>{ }</code>. */
final class FlowScalars {
  private static final Pattern OPEN_TYPE =
      Pattern.compile("(?i)\\b(MAP|ROW|ARRAY|MULTISET)\\s*<[^>]*$");
  private static final int LONGEST = 500;

  private FlowScalars() {}

  /** A problem that shows the spelling that works, if this unquoted value was meant to go on. */
  static Optional<Problem> cutShort(Text scalar) {
    Location location = scalar.location();
    String source = location.file().text();
    String value = scalar.value();
    char next = location.end() < source.length() ? source.charAt(location.end()) : ' ';
    boolean isType = value.length() < LONGEST && OPEN_TYPE.matcher(value).find();
    String cause;
    if (next == '{' && value.endsWith("$")) {
      cause = "the '{' of a param";
    } else if (next == '[' && !value.isEmpty()) {
      cause = "'['";
    } else if (isType
        || (next == ',' && value.chars().filter(c -> c == '\'').count() % 2 == 1)
        || value.replaceAll("'[^']*'", "").chars().map(c -> c == '(' ? 1 : c == ')' ? -1 : 0).sum()
            > 0) {
      cause = "a comma";
    } else {
      return Optional.empty();
    }
    int end = meantEnd(source, location.start(), isType);
    if (end <= location.end()
        || source.substring(location.start(), end).chars().filter(c -> c == '\'').count() % 2
            == 1) {
      return Optional.empty();
    }
    Location whole = new Location(location.file(), location.start(), end);
    return Optional.of(
        ProblemKind.NEEDS_QUOTES
            .at(whole, "inside [ ] or { }, YAML ends an unquoted value at " + cause)
            .hint(
                "write \""
                    + whole.text().strip().replace("\\", "\\\\").replace("\"", "\\\"")
                    + "\""));
  }

  /** Where the value would end if brackets and SQL's quotes held it together. */
  private static int meantEnd(String source, int start, boolean isType) {
    String opening = isType ? "([{<" : "([{";
    String closing = isType ? ")]}>" : ")]}";
    int depth = 0;
    boolean quoted = false;
    int end = start;
    for (; end < Math.min(source.length(), start + LONGEST) && source.charAt(end) != '\n'; end++) {
      char c = source.charAt(end);
      if (c == '\'') {
        quoted = !quoted;
      } else if (!quoted && opening.indexOf(c) >= 0) {
        depth++;
      } else if (!quoted && (closing.indexOf(c) >= 0 ? depth-- == 0 : c == ',' && depth == 0)) {
        break;
      }
    }
    return end;
  }
}
