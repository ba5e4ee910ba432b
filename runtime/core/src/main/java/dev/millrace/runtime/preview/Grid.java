package dev.millrace.runtime.preview;

import dev.millrace.runtime.explain.Words;
import dev.millrace.runtime.print.TextWidth;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Lays rows out in columns, by the room that their text takes on a terminal. */
final class Grid {
  private static final String NULL = "<NULL>";
  private static final String CUT = "...";
  private static final int WIDEST = 80;
  private static final Pattern CHARACTER = Pattern.compile("\\X");

  private final List<String> names = new ArrayList<>();
  private final List<Boolean> areNumbers = new ArrayList<>();
  private int[] widths = {};

  /** With {@code hasKinds}, each row starts with its kind of change. */
  Grid(RowType columns, boolean hasKinds) {
    if (hasKinds) {
      names.add("op");
      areNumbers.add(false);
    }
    for (RowType.RowField column : columns.getFields()) {
      names.add(shown(column.getName()));
      areNumbers.add(column.getType().is(LogicalTypeFamily.NUMERIC));
    }
  }

  /** The lines for some more rows, under a new heading if they need wider columns. */
  List<String> lines(List<List<@Nullable String>> rows) {
    List<List<String>> cells =
        rows.stream().map(row -> row.stream().map(Grid::shown).toList()).toList();
    int[] needed =
        IntStream.range(0, names.size())
            .map(
                column ->
                    cells.stream()
                        .mapToInt(row -> TextWidth.of(row.get(column)))
                        .reduce(
                            widths.length == 0 ? TextWidth.of(names.get(column)) : widths[column],
                            Math::max))
            .toArray();
    List<String> lines = new ArrayList<>();
    if (!Arrays.equals(needed, widths)) {
      if (widths.length > 0) {
        lines.add("");
      }
      widths = needed;
      lines.add(line(names));
      lines.add(IntStream.of(widths).mapToObj("-"::repeat).collect(Collectors.joining("-+-")));
    }
    cells.forEach(row -> lines.add(line(row)));
    return lines;
  }

  private String line(List<String> cells) {
    return IntStream.range(0, cells.size())
        .mapToObj(
            column -> {
              String cell = cells.get(column);
              String padding = " ".repeat(widths[column] - TextWidth.of(cell));
              return areNumbers.get(column) ? padding + cell : cell + padding;
            })
        .collect(Collectors.joining(" | "))
        .stripTrailing();
  }

  private static String shown(@Nullable String cell) {
    if (cell == null) {
      return NULL;
    }
    // No character has more than a few marks, so this much is sure to be cut.
    String text = Words.oneLine(cell.substring(0, Math.min(cell.length(), 16 * WIDEST)));
    if (TextWidth.of(text) <= WIDEST) {
      return text;
    }
    StringBuilder start = new StringBuilder();
    int room = WIDEST - CUT.length();
    for (MatchResult character : CHARACTER.matcher(text).results().toList()) {
      room -= TextWidth.of(character.group());
      if (room < 0) {
        break;
      }
      start.append(character.group());
    }
    return start + CUT;
  }
}
