package dev.millrace.testkit.update;

import dev.millrace.testkit.compare.Comparison;
import dev.millrace.testkit.compare.Comparison.Pair;
import dev.millrace.testkit.compare.Comparison.Verdict;
import dev.millrace.testkit.script.Expectation;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.TextRow;
import dev.millrace.testkit.script.YamlText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Makes an expectation in a test file hold. */
public final class TestFile {
  private static final String MARK = "\uFEFF";

  private TestFile() {}

  /**
   * Writes the actual rows in place of the expected ones.
   *
   * @param path the keys and the places in lists that lead to the list of rows
   * @throws Mistake if the list cannot be changed without changing something else
   */
  public static synchronized void update(
      Path file, List<Object> path, Expectation expectation, Comparison comparison) {
    try {
      String saved = Files.readString(file);
      String text =
          updated(
              StringUtils.removeStart(saved, MARK).replaceAll("\r\n?", "\n"),
              path,
              expectation,
              comparison);
      Files.writeString(
          file,
          (saved.startsWith(MARK) ? MARK : "")
              + (saved.contains("\r\n") ? text.replace("\n", "\r\n") : text));
    } catch (IOException | YamlEngineException e) {
      throw new Mistake(e.toString(), "");
    }
  }

  private static String updated(
      String text, List<Object> path, Expectation expectation, Comparison comparison) {
    Span parent = Span.of(text);
    Span node = parent;
    int index = -1;
    for (Object step : path) {
      parent = node;
      index = step instanceof Integer place ? place : parent.indexOf((String) step) + 1;
      boolean isThere = index < parent.parts().size() && (index > 0 || step instanceof Integer);
      if (!isThere || parent.isAnchored()) {
        throw shared();
      }
      node = parent.parts().get(index);
    }
    if (node.scalar() != null || node.all().anyMatch(Span::isAnchored)) {
      throw shared();
    }
    if (node.parts().size() != expectation.rows().size()) {
      throw new Mistake("it has been edited since it was compiled", "");
    }
    return new RowList(text, parent.parts().get(index - 1), node, parent.isFlow())
        .with(items(expectation, comparison));
  }

  private static Mistake shared() {
    return new Mistake("these rows are shared through a YAML anchor", "edit them by hand");
  }

  /** Where order does not count, the old rows keep theirs, and the new ones follow sorted. */
  private static List<RowList.Item> items(Expectation expectation, Comparison comparison) {
    List<String> shown = comparison.shownColumns();
    List<RowList.Item> items = new ArrayList<>();
    for (Pair pair : comparison.pairs()) {
      TextRow actual = pair.actual();
      if (actual != null) {
        TextRow expected = pair.expected();
        String row =
            YamlText.row(
                comparison.columns(),
                actual.only(expected == null ? shown : expected.cells().keySet()));
        boolean stays = pair.verdict() == Verdict.MATCHING || pair.verdict() == Verdict.MISPLACED;
        String kind =
            expectation.form() == Expectation.Form.CHANGES
                ? actual.kind().shortString() + ": "
                : "";
        items.add(new RowList.Item(pair.index(), stays ? null : kind + row));
      }
    }
    if (!comparison.isOrdered()) {
      items.sort(
          Comparator.comparingInt(
                  (RowList.Item item) -> item.old() < 0 ? Integer.MAX_VALUE : item.old())
              .thenComparing(item -> String.valueOf(item.text())));
    }
    return items;
  }
}
