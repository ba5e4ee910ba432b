package dev.millrace.testkit.compare;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.print.TextWidth;
import dev.millrace.testkit.compare.Comparison.Pair;
import dev.millrace.testkit.compare.Comparison.Verdict;
import dev.millrace.testkit.script.Expectation;
import dev.millrace.testkit.script.TextRow;
import dev.millrace.testkit.script.YamlText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows how a comparison has failed. */
public final class Differences {
  private static final int MOST_ROWS = 50;

  private final Comparison comparison;
  private final boolean showsKinds;
  private final boolean showsLines;
  private final List<String> columns;

  private Differences(Comparison comparison, Expectation expectation) {
    this.comparison = comparison;
    this.showsKinds = expectation.form() == Expectation.Form.CHANGES;
    this.showsLines = expectation.rows().stream().anyMatch(row -> row.line() > 0);
    this.columns = comparison.shownColumns();
  }

  /** A sentence, and a table of the rows that are not as expected. */
  public static String of(Comparison comparison, Expectation expectation) {
    Differences differences = new Differences(comparison, expectation);
    Map<Verdict, Long> counts =
        comparison.pairs().stream()
            .collect(groupingBy(Pair::verdict, TreeMap::new, Collectors.counting()));
    boolean isOrder = counts.containsKey(Verdict.MISPLACED);
    List<Pair> shown =
        comparison.pairs().stream()
            .filter(pair -> isOrder || pair.verdict() != Verdict.MATCHING)
            .toList();
    List<List<String>> table = new ArrayList<>(List.of(differences.heading()));
    shown.stream().limit(MOST_ROWS).forEach(pair -> table.add(differences.cells(pair)));
    String summary =
        isOrder
            ? "came in another order, which is this"
            : counts.entrySet().stream()
                .map(count -> count.getValue() + " " + word(count.getKey()))
                .collect(joining(", ", "are not as expected (", ")"));
    return "the %s of %s %s\n\n%s%s"
        .formatted(
            expectation.form().word(),
            expectation.target(),
            summary,
            aligned(table),
            shown.size() > MOST_ROWS ? "  and " + (shown.size() - MOST_ROWS) + " more\n" : "");
  }

  private List<String> heading() {
    return row("", "line", "change", columns.stream());
  }

  private List<String> cells(Pair pair) {
    TextRow expected = pair.expected();
    TextRow actual = requireNonNullElse(pair.actual(), expected);
    String kind = actual.kind().shortString();
    return row(
        word(pair.verdict()),
        expected == null ? "" : Integer.toString(expected.line()),
        expected == null || expected.kind() == actual.kind()
            ? kind
            : instead(kind, expected.kind().shortString()),
        columns.stream().map(column -> cell(column, expected, actual)));
  }

  private String cell(String column, @Nullable TextRow expected, TextRow actual) {
    if (!actual.cells().containsKey(column)) {
      return "";
    }
    String value = value(column, actual);
    return expected == null
            || !expected.cells().containsKey(column)
            || Comparison.agree(comparison.columns(), column, expected, actual)
        ? value
        : instead(value, value(column, expected));
  }

  /** As in a test file, so that NULL, empty text and spaces at an end are told apart. */
  private String value(String column, TextRow row) {
    return YamlText.value(comparison.columns().type(column), row.cells().get(column));
  }

  private static String instead(String actual, String expected) {
    return actual + " (expected " + expected + ")";
  }

  private List<String> row(String verdict, String line, String kind, Stream<String> values) {
    return Stream.concat(
            Stream.of(verdict, showsLines ? line : null, showsKinds ? kind : null), values)
        .filter(Objects::nonNull)
        .toList();
  }

  private static String word(Verdict verdict) {
    return verdict.name().toLowerCase(Locale.ROOT);
  }

  private static String aligned(List<List<String>> table) {
    int[] widths = new int[table.get(0).size()];
    table.forEach(
        row ->
            Arrays.setAll(
                widths, column -> Math.max(widths[column], TextWidth.of(row.get(column)))));
    return table.stream()
        .map(
            row ->
                IntStream.range(0, widths.length)
                    .mapToObj(
                        column ->
                            row.get(column)
                                + " ".repeat(widths[column] - TextWidth.of(row.get(column))))
                    .collect(joining(" | ", "  ", ""))
                    .stripTrailing())
        .collect(joining("\n", "", "\n"));
  }
}
