package dev.millrace.compiler.importing.data;

import dev.millrace.runtime.format.csv.Csv;
import dev.millrace.runtime.format.csv.FirstRecords;
import dev.millrace.runtime.format.csv.FirstRecords.Line;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Tells a header from the titles above it and from the rows below it. */
final class HeaderChoice {
  /** The rows below a line that it is compared with. */
  private static final int COMPARED = 50;

  /** A title is a text, or a label and its value. */
  private static final int TITLE_CELLS = 2;

  private final DataFile file;
  private final Grid grid;
  private final Supplier<Values> blank;
  private final List<Line> rows;

  HeaderChoice(DataFile file, Grid grid, Supplier<Values> blank) {
    this.file = file;
    this.grid = grid;
    this.blank = blank;
    this.rows = grid.rows();
  }

  /**
   * Decides for a grid that has lines.
   *
   * @param given whether there is a header, if the user has said
   */
  Header choose(Optional<Boolean> given) {
    if (given.equals(Optional.of(false))) {
      return new Header(file, grid, rows.get(0), false, true);
    }
    int start = start();
    Line line = rows.get(start);
    long contrasts = contrasts(start);
    List<String> typed = line.cells().stream().filter(this::isTyped).toList();
    if (contrasts > typed.size() || (contrasts > 0 && areYears(typed))) {
      return new Header(file, grid, line, true, true);
    }
    // A line right above that could be a header of the wrong width is no title to pass over.
    int above = grid.lines().indexOf(line) - 1;
    if (above >= 0
        && grid.lines().get(above).number() == line.number() - 1
        && filled(grid.lines().get(above)) >= Math.max(TITLE_CELLS, grid.width() - 1)) {
      return new Header(file, grid, grid.lines().get(above), true, true);
    } else if (given.isPresent()) {
      return new Header(file, grid, line, true, true);
    } else if (areYears(typed) || (typed.isEmpty() && !recurs(start))) {
      return new Header(file, grid, line, true, false);
    }
    return new Header(file, grid, rows.get(0), false, false);
  }

  /** The index of the first row that is no title, padded to the table's width by a spreadsheet. */
  private int start() {
    int used = rows.stream().mapToInt(HeaderChoice::reach).max().orElseThrow();
    int limit = Math.min(rows.size() - 1, FirstRecords.MAX_TITLES);
    int start = 0;
    while (start < limit && reach(rows.get(start)) <= Math.min(TITLE_CELLS, used - 1)) {
      start++;
    }
    // A line may group the names below it, as the merged cells of a spreadsheet do.
    if (start < limit
        && filled(rows.get(start)) < used
        && filled(rows.get(start + 1)) == used
        && rows.get(start).cells().stream().noneMatch(this::isTyped)
        && rows.get(start + 1).cells().stream().noneMatch(this::isTyped)
        && contrasts(start + 1) > 0) {
      return start + 1;
    }
    // In a table of one or two columns a title is as wide as a row, and only a gap sets it apart.
    for (int next = start + 1; used <= TITLE_CELLS && next < Math.min(limit, COMPARED); next++) {
      boolean afterGap = rows.get(next).number() > rows.get(next - 1).number() + 1;
      if (afterGap && contrasts(start) == 0 && contrasts(next) > 0) {
        return next;
      }
    }
    // Short lines above a line that is no header either are rows with missing values.
    return contrasts(start) == 0 && contrasts(0) > 0 ? 0 : start;
  }

  /** The number of columns in which a row has a word above values that are not words. */
  private long contrasts(int row) {
    List<Line> below = rows.subList(row + 1, Math.min(rows.size(), row + 1 + COMPARED));
    List<String> cells = rows.get(row).cells();
    return IntStream.range(0, grid.width())
        .filter(cell -> isWord(cells.get(cell)))
        .mapToObj(cell -> valuesOf(below.stream().map(line -> line.cells().get(cell)).toList()))
        .filter(values -> values.areTyped() || values.truths.areTruths())
        .count();
  }

  /** Whether a value of a row comes again in its column, as a name would not. */
  private boolean recurs(int row) {
    List<String> cells = rows.get(row).cells();
    return rows.stream()
        .skip(row + 1L)
        .map(Line::cells)
        .filter(other -> grid.width() == 1 || !other.equals(cells))
        .anyMatch(
            other ->
                IntStream.range(0, grid.width())
                    .anyMatch(
                        cell ->
                            !cells.get(cell).isBlank() && cells.get(cell).equals(other.get(cell))));
  }

  private boolean isWord(String cell) {
    return !cell.isBlank() && !Csv.looksNull(cell.strip()) && !isTyped(cell);
  }

  private boolean isTyped(String cell) {
    return valuesOf(List.of(cell)).areTyped() || cell.strip().matches("(?i)true|false");
  }

  private Values valuesOf(List<String> cells) {
    Values values = blank.get();
    cells.forEach(cell -> values.add(cell, new Place(file, 1)));
    return values;
  }

  /** Whether numbers are years one after another, which head the columns of many tables. */
  private static boolean areYears(List<String> cells) {
    if (cells.size() < 2
        || !cells.stream().allMatch(cell -> cell.strip().matches("(19|20)\\d\\d"))) {
      return false;
    }
    List<Integer> years = cells.stream().map(cell -> Integer.valueOf(cell.strip())).toList();
    return IntStream.range(1, years.size())
        .allMatch(index -> Math.abs(years.get(index) - years.get(index - 1)) == 1);
  }

  private static long filled(Line line) {
    return line.cells().stream().filter(cell -> !cell.isBlank()).count();
  }

  /** The number of cells up to the last that is not blank. */
  private static int reach(Line line) {
    int reach = line.cells().size();
    while (line.cells().get(reach - 1).isBlank()) {
      reach--;
    }
    return reach;
  }
}
