package dev.millrace.compiler.problem;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds the name that a misspelled one was meant to be. */
public final class Suggestions {
  private static final int MOST_LISTED = 12;
  private static final int MOST_EDITS = 4;

  private Suggestions() {}

  public static Optional<String> nearest(String typed, Collection<String> names) {
    return names.stream()
        .filter(
            name -> distance(typed, name) <= Math.max(1, Math.min(MOST_EDITS, typed.length() / 3)))
        .min(
            Comparator.comparingInt((String name) -> distance(typed, name))
                .thenComparing(Comparator.naturalOrder()));
  }

  /** The nearest name or, where none is near and there are few, all of them. */
  public static String hint(String typed, Collection<String> names) {
    return nearest(typed, names)
        .map(name -> "did you mean '" + name + "'?")
        .orElse(
            names.isEmpty() || names.size() > MOST_LISTED
                ? ""
                : "choose from " + String.join(", ", names));
  }

  /**
   * Letter case, width and the kind of separator cost nothing, and two swapped letters one edit.
   */
  private static int distance(String typed, String name) {
    String left = plain(typed);
    String right = plain(name);
    int edits = new LevenshteinDistance(MOST_EDITS).apply(left, right);
    if (edits == 2
        && Arrays.equals(left.chars().sorted().toArray(), right.chars().sorted().toArray())) {
      return 1;
    }
    return edits < 0 ? Integer.MAX_VALUE : edits;
  }

  private static String plain(String name) {
    return Normalizer.normalize(name, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[-_ ]", "");
  }
}
