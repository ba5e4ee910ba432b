package dev.millrace.testkit.compare;

import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.TextRow;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether expected changes are the actual ones, in their order for each key. An expected
 * change need not name its key, so every way to read it is followed.
 */
final class KeyOrder {
  /** The changes that are left of one key. Keys that no expected row tells apart share these. */
  private static final class Rest {
    final TextRow first;
    final @Nullable Rest others;

    Rest(TextRow first, @Nullable Rest others) {
      this.first = first;
      this.others = others;
    }
  }

  private KeyOrder() {}

  /** The two lists are of one length. */
  static boolean holds(
      Columns columns, List<TextRow> expected, List<TextRow> actual, List<String> key) {
    Set<Map<Rest, Integer>> ways = Set.of(start(columns, Comparison.named(expected), actual, key));
    for (TextRow change : expected) {
      Set<Map<Rest, Integer>> next = new HashSet<>();
      for (Map<Rest, Integer> way : ways) {
        for (Rest rest : way.keySet()) {
          if (Comparison.fits(columns, change, rest.first)) {
            Map<Rest, Integer> after = new HashMap<>(way);
            after.computeIfPresent(rest, (same, count) -> count == 1 ? null : count - 1);
            if (rest.others != null) {
              after.merge(rest.others, 1, Integer::sum);
            }
            next.add(after);
          }
        }
      }
      ways = next;
    }
    return !ways.isEmpty();
  }

  /** How many keys have each sequence of changes. */
  private static Map<Rest, Integer> start(
      Columns columns, List<String> named, List<TextRow> actual, List<String> key) {
    Map<List<@Nullable Object>, Rest> shared = new HashMap<>();
    Map<Object, Rest> byKey = new HashMap<>();
    for (int index = actual.size() - 1; index >= 0; index--) {
      TextRow change = actual.get(index);
      byKey.compute(
          columns.identity(change.inserted(), key),
          (same, later) ->
              shared.computeIfAbsent(
                  Arrays.asList(columns.identity(change, named), later),
                  unused -> new Rest(change, later)));
    }
    Map<Rest, Integer> counts = new HashMap<>();
    byKey.values().forEach(rest -> counts.merge(rest, 1, Integer::sum));
    return counts;
  }
}
