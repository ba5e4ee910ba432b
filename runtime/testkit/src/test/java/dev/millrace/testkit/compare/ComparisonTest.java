package dev.millrace.testkit.compare;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.TextRow;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.types.RowKind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Comparisons of small random tables agree with a search through every order. */
class ComparisonTest {
  private static final List<String> NAMES = List.of("key", "a", "b");
  private static final Columns COLUMNS =
      new Columns(
          Map.of("key", new IntType(), "a", new IntType(), "b", new IntType()), ZoneOffset.UTC);

  private final Random random = new Random(7);

  @ParameterizedTest
  @ValueSource(strings = {"any order", "order per key", "whole order"})
  void holdsExactlyIfSomeAllowedOrderFits(String rule) {
    List<String> key = rule.equals("order per key") ? List.of("key") : List.of();
    boolean isOrdered = !rule.equals("any order");
    Set<Boolean> seen = new HashSet<>();
    for (int trial = 0; trial < 3000; trial++) {
      List<TextRow> actual = Stream.generate(this::row).limit(random.nextInt(6)).toList();
      List<TextRow> expected = new ArrayList<>();
      actual.forEach(row -> expected.add(partOf(random.nextInt(8) == 0 ? row() : row)));
      Collections.shuffle(expected, random);

      Comparison comparison =
          Comparison.of(COLUMNS, expected, actual, isOrdered ? () -> key : null);

      assertThat(comparison.holds())
          .as("%s for %s", expected, actual)
          .isEqualTo(search(expected, actual, isOrdered ? key : null));
      assertThat(
              comparison.pairs().stream()
                  .allMatch(pair -> pair.verdict() == Comparison.Verdict.MATCHING))
          .as("no difference is shown for %s and %s", expected, actual)
          .isEqualTo(comparison.holds());
      seen.add(comparison.holds());
    }
    assertThat(seen).hasSize(2);
  }

  @Test
  @Timeout(60)
  void manyKeysThatLookAlikeAreNotTriedInEveryOrder() {
    List<TextRow> actual = new ArrayList<>();
    List<TextRow> expected = new ArrayList<>();
    for (int key = 0; key < 300; key++) {
      actual.add(TextRow.of(RowKind.INSERT, Map.of("key", "" + key, "a", "1")));
      actual.add(TextRow.of(RowKind.DELETE, Map.of("key", "" + key, "a", "1")));
      expected.add(0, TextRow.of(RowKind.INSERT, Map.of("a", "1")));
      expected.add(TextRow.of(RowKind.DELETE, Map.of("a", "1")));
    }
    assertThat(Comparison.of(COLUMNS, expected, actual, () -> List.of("key")).holds()).isTrue();

    expected.add(expected.remove(0));
    assertThat(Comparison.of(COLUMNS, expected, actual, () -> List.of("key")).holds()).isFalse();
  }

  private TextRow row() {
    Map<String, String> cells = new HashMap<>();
    NAMES.forEach(name -> cells.put(name, random.nextBoolean() ? "1" : null));
    return TextRow.of(random.nextInt(4) == 0 ? RowKind.DELETE : RowKind.INSERT, cells);
  }

  private TextRow partOf(TextRow row) {
    return row.only(NAMES.stream().filter(name -> random.nextInt(3) > 0).toList());
  }

  private static boolean search(List<TextRow> expected, List<TextRow> actual, List<String> key) {
    if (expected.isEmpty()) {
      return actual.isEmpty();
    }
    TextRow first = expected.get(0);
    Set<Object> passed = new HashSet<>();
    for (int index = 0; index < actual.size(); index++) {
      TextRow row = actual.get(index);
      boolean isNext = key == null || passed.add(row.only(key).cells());
      List<TextRow> others = new ArrayList<>(actual);
      others.remove(index);
      if (isNext
          && row.only(first.cells().keySet()).equals(first)
          && search(expected.subList(1, expected.size()), others, key)) {
        return true;
      }
    }
    return false;
  }
}
