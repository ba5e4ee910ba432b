package dev.millrace.testkit.compare;

import static java.util.Objects.requireNonNull;

import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.TextRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Expected rows beside actual ones.
 *
 * @param pairs those with an actual row in its order, then the expected rows that have none
 * @param isOrdered whether the order of the rows counts
 */
public record Comparison(Columns columns, List<Pair> pairs, boolean isOrdered, boolean holds) {
  /** Rows beyond this many are not searched for ones that are nearly alike. */
  private static final int MOST_PAIRED = 500;

  /** How an expected row stands to an actual one. */
  public enum Verdict {
    MATCHING,
    MISPLACED,
    DIFFERING,
    MISSING,
    UNEXPECTED
  }

  /**
   * A row of either side, or of both.
   *
   * @param index the expected row's place in its list
   */
  public record Pair(
      Verdict verdict, int index, @Nullable TextRow expected, @Nullable TextRow actual) {}

  /**
   * Compares rows whose values are spelled alike.
   *
   * @param key the columns within whose values order counts, or null if it does not count at all
   */
  public static Comparison of(
      Columns columns,
      List<TextRow> expected,
      List<TextRow> actual,
      @Nullable Supplier<List<String>> key) {
    Matching matching = new Matching(columns, expected, actual);
    List<Integer> missing =
        IntStream.range(0, expected.size())
            .filter(index -> matching.actualOf(index) == Matching.NONE)
            .boxed()
            .collect(Collectors.toCollection(ArrayList::new));
    boolean isWhole = missing.isEmpty() && expected.size() == actual.size();
    // Finding the key takes planning, so the usual case of the same order is tried first.
    boolean holds =
        isWhole
            && (key == null
                || IntStream.range(0, actual.size())
                    .allMatch(index -> fits(columns, expected.get(index), actual.get(index)))
                || KeyOrder.holds(columns, expected, actual, key.get()));
    Map<Integer, Integer> near = nearPairs(columns, expected, actual, matching, missing);
    List<Pair> pairs = new ArrayList<>();
    for (int place = 0; place < actual.size(); place++) {
      int index = near.getOrDefault(place, matching.expectedOf(place));
      Verdict verdict =
          index == Matching.NONE
              ? Verdict.UNEXPECTED
              : near.containsKey(place)
                  ? Verdict.DIFFERING
                  : isWhole && !holds && index != place ? Verdict.MISPLACED : Verdict.MATCHING;
      pairs.add(
          new Pair(
              verdict,
              index,
              index == Matching.NONE ? null : expected.get(index),
              actual.get(place)));
    }
    missing.removeAll(near.values());
    missing.forEach(
        index -> pairs.add(new Pair(Verdict.MISSING, index, expected.get(index), null)));
    return new Comparison(columns, pairs, key != null, holds);
  }

  /** By actual row, the expected one that has at least half its values. The nearest go first. */
  private static Map<Integer, Integer> nearPairs(
      Columns columns,
      List<TextRow> expected,
      List<TextRow> actual,
      Matching matching,
      List<Integer> missing) {
    record Candidate(int expected, int actual, long equal) {}
    List<Integer> spare =
        IntStream.range(0, actual.size())
            .filter(place -> matching.expectedOf(place) == Matching.NONE)
            .limit(MOST_PAIRED)
            .boxed()
            .toList();
    List<Candidate> candidates = new ArrayList<>();
    for (int index : missing.subList(0, Math.min(MOST_PAIRED, missing.size()))) {
      TextRow row = expected.get(index);
      for (int place : spare) {
        long equal =
            row.cells().keySet().stream()
                .filter(name -> agree(columns, name, row, actual.get(place)))
                .count();
        if (2 * equal >= row.cells().size() || missing.size() + spare.size() == 2) {
          candidates.add(
              new Candidate(
                  index, place, 2 * equal + (row.kind() == actual.get(place).kind() ? 1 : 0)));
        }
      }
    }
    candidates.sort(Comparator.comparingLong(Candidate::equal).reversed());
    Map<Integer, Integer> near = new HashMap<>();
    Set<Integer> taken = new HashSet<>();
    for (Candidate candidate : candidates) {
      if (!near.containsKey(candidate.actual()) && taken.add(candidate.expected())) {
        near.put(candidate.actual(), candidate.expected());
      }
    }
    return near;
  }

  /** The columns that the expected rows name or, if they name none, all. */
  public List<String> shownColumns() {
    List<String> named =
        named(
            pairs.stream()
                .filter(pair -> pair.expected() != null)
                .sorted(Comparator.comparingInt(Pair::index))
                .map(pair -> requireNonNull(pair.expected()))
                .toList());
    return named.isEmpty() ? columns.names() : named;
  }

  static List<String> named(List<TextRow> rows) {
    return rows.stream().flatMap(row -> row.cells().keySet().stream()).distinct().toList();
  }

  static boolean fits(Columns columns, TextRow expected, TextRow actual) {
    Set<String> named = expected.cells().keySet();
    return columns.identity(expected, named).equals(columns.identity(actual, named));
  }

  static boolean agree(Columns columns, String column, TextRow expected, TextRow actual) {
    return columns
        .identity(expected.inserted(), List.of(column))
        .equals(columns.identity(actual.inserted(), List.of(column)));
  }
}
