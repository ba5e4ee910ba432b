package dev.millrace.compiler.importing.data;

import dev.millrace.runtime.format.csv.CellNames;
import dev.millrace.runtime.format.csv.FirstRecords.Line;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where the table in a CSV file starts, and what its columns are called.
 *
 * @param line the header, or the first row if there is none
 * @param isSure false if the file could be meant the other way
 */
record Header(DataFile file, Grid grid, Line line, boolean isPresent, boolean isSure) {
  static final String OPTION = "header";

  /** The names under which a spec declares the columns. */
  List<String> names() {
    if (isPresent) {
      return CellNames.of(CellNames.withoutEnding(line.cells()));
    }
    boolean endsInDelimiter =
        grid.rows().stream()
            .allMatch(row -> CellNames.withoutEnding(row.cells()).size() < grid.width());
    return IntStream.range(0, grid.width() - (endsInDelimiter ? 1 : 0))
        .mapToObj(CellNames::byPlace)
        .toList();
  }

  /** The number of lines with text above it. */
  int titles() {
    return grid.lines().indexOf(line);
  }

  Place place() {
    return new Place(file, line.number());
  }
}
