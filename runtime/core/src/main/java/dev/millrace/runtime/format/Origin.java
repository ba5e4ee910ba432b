package dev.millrace.runtime.format;

import dev.millrace.runtime.DataException;
import org.jspecify.annotations.Nullable;

/**
 * The file or socket that records come from.
 *
 * @param name null where the connector does not tell
 */
public record Origin(String relation, @Nullable String name) {
  /** The line of a record whose place is unknown, or of a problem with the input as a whole. */
  public static final long NO_LINE = 0;

  /** A problem with the place in front, as the user is shown it. */
  public String describe(long line, @Nullable String problem) {
    String place = name == null ? "" : name + (line == NO_LINE ? "" : ", line " + line) + ": ";
    return "source '" + relation + "': " + place + problem;
  }

  public DataException failure(long line, @Nullable String problem) {
    return new DataException(describe(line, problem));
  }
}
