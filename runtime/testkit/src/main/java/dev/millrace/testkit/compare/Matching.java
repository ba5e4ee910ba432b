package dev.millrace.testkit.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.TextRow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Pairs as many expected rows as possible with actual ones. Rows may name different columns, so the
 * first that fits is not always the one to take.
 */
final class Matching {
  static final int NONE = -1;

  /** For each expected row, the actual ones that fit it. Equal rows share a list. */
  private final List<List<Integer>> fitting = new ArrayList<>();

  private final int[] actualOf;
  private final int[] expectedOf;

  Matching(Columns columns, List<TextRow> expected, List<TextRow> actual) {
    Map<List<String>, Map<Object, List<Integer>>> indexes = new HashMap<>();
    for (TextRow row : expected) {
      List<String> named = row.cells().keySet().stream().sorted().toList();
      Map<Object, List<Integer>> index =
          indexes.computeIfAbsent(
              named,
              unused ->
                  IntStream.range(0, actual.size())
                      .boxed()
                      .collect(groupingBy(each -> columns.identity(actual.get(each), named))));
      fitting.add(index.getOrDefault(columns.identity(row, named), List.of()));
    }
    this.actualOf = new int[expected.size()];
    this.expectedOf = new int[actual.size()];
    Arrays.fill(actualOf, NONE);
    Arrays.fill(expectedOf, NONE);
    IntStream.range(0, expected.size()).forEach(this::place);
  }

  int actualOf(int expected) {
    return actualOf[expected];
  }

  int expectedOf(int actual) {
    return expectedOf[actual];
  }

  /** Searches breadth first for a chain of rows that can each move on, to free one for this. */
  private void place(int row) {
    Map<Integer, Integer> wantedBy = new HashMap<>();
    IdentityHashMap<List<Integer>, Boolean> searched = new IdentityHashMap<>();
    for (Deque<Integer> open = new ArrayDeque<>(List.of(row)); !open.isEmpty(); ) {
      int seeker = open.remove();
      List<Integer> candidates = fitting.get(seeker);
      if (searched.put(candidates, true) != null) {
        continue;
      }
      for (int candidate : candidates) {
        if (expectedOf[candidate] == NONE) {
          wantedBy.put(candidate, seeker);
          shift(candidate, wantedBy);
          return;
        }
      }
      for (int candidate : candidates) {
        if (wantedBy.putIfAbsent(candidate, seeker) == null) {
          open.add(expectedOf[candidate]);
        }
      }
    }
  }

  private void shift(int free, Map<Integer, Integer> wantedBy) {
    for (int actual = free; actual != NONE; ) {
      int expected = requireNonNull(wantedBy.get(actual));
      int left = actualOf[expected];
      actualOf[expected] = actual;
      expectedOf[actual] = expected;
      actual = left;
    }
  }
}
