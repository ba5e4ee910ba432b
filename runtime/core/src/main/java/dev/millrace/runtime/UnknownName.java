package dev.millrace.runtime;

import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Locale;
import java.util.TreeSet;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** The message for a name that was typed when a job starts, and is not one of those known. */
public final class UnknownName {
  private static final int MOST_LISTED = 12;

  private UnknownName() {}

  /**
   * Names the nearest known name, or lists them where none is near.
   *
   * @param kind such as {@code param}
   */
  public static String message(String kind, String typed, Collection<String> known) {
    String start = "no " + kind + " '" + typed + "'; ";
    if (known.isEmpty()) {
      return start + "there are none";
    }
    String nearest = Collections.min(known, Comparator.comparingInt(n -> distance(typed, n)));
    if (distance(typed, nearest) <= Math.max(2, typed.length() / 3) || known.size() > MOST_LISTED) {
      return start + "did you mean '" + nearest + "'?";
    }
    return start + "choose from " + String.join(", ", new TreeSet<>(known));
  }

  private static int distance(String typed, String known) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(typed.toLowerCase(Locale.ROOT), known.toLowerCase(Locale.ROOT));
  }
}
