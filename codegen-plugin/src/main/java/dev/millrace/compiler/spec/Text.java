package dev.millrace.compiler.spec;

import dev.millrace.compiler.problem.Location;

/**
 * A scalar of a spec, as it was typed.
 *
 * @param location its place, with any quotes
 */
public record Text(String value, Location location) {
  /** Flink's SQL parser takes names of up to 256 characters, and a join may add an alias. */
  public static boolean canBeName(String value) {
    return !value.isBlank()
        && value.length() <= 120
        && !value.equals("*")
        && !value.startsWith("$")
        && value.chars().noneMatch(Character::isISOControl);
  }

  /** Whether YAML removed quotes that the author may have meant for SQL. */
  public boolean isQuoted() {
    return isSingleQuoted() || location.text().startsWith("\"");
  }

  public boolean isSingleQuoted() {
    return location.text().startsWith("'");
  }

  /** A part of the value, with its own place. */
  public Text slice(int start, int end) {
    return new Text(value.substring(start, end), locate(start, end));
  }

  /** The place of a part of the value, through any quotes, escapes and folded lines. */
  public Location locate(int start, int end) {
    String raw = location.text();
    boolean block = raw.startsWith("|") || raw.startsWith(">");
    int at = block ? raw.indexOf('\n') + 1 : isQuoted() ? 1 : 0;
    int from = -1;
    for (int index = 0; index < Math.min(end, value.length()); index++) {
      char wanted = value.charAt(index);
      int found = Character.isWhitespace(wanted) ? -1 : raw.indexOf(wanted, at);
      if (found >= 0) {
        at = found + 1;
        from = from < 0 && index >= start ? found : from;
      }
    }
    return new Location(
        location.file(), location.start() + (from < 0 ? at : from), location.start() + at);
  }

  @Override
  public String toString() {
    return value;
  }
}
