package dev.millrace.compiler.importing.data;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Whether the values of a column are true and false. */
final class Truths extends Fit {
  private static final Set<String> CERTAIN = Set.of("true", "false");

  /** One of these alone may be anything: NO is a country, F a sex and N a direction. */
  private static final List<Set<String>> PAIRS =
      List.of(Set.of("yes", "no"), Set.of("y", "n"), Set.of("t", "f"));

  private final Set<String> words = new HashSet<>();

  @Override
  boolean read(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    if (CERTAIN.contains(word) || PAIRS.stream().anyMatch(pair -> pair.contains(word))) {
      words.add(word);
      return true;
    }
    return false;
  }

  boolean areTruths() {
    return fits() && (CERTAIN.containsAll(words) || PAIRS.contains(words));
  }
}
