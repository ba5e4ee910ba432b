package dev.millrace.compiler.importing.data;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.millrace.runtime.format.csv.FirstRecords;
import dev.millrace.runtime.format.csv.FirstRecords.Line;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * The start of a CSV file, split at one delimiter.
 *
 * @param lines those that are not blank
 * @param width the number of cells that most of them have
 */
record Grid(String delimiter, List<Line> lines, int width) {
  static final String OPTION = "field-delimiter";
  static final String COMMENTS = "allow-comments";

  private static final Pattern DECIMAL_COMMA = Pattern.compile("\\s*[+-]?[\\d.]+(,\\d+)?\\s*");

  /**
   * Takes the delimiter that gives the most lines one width. A comma loses a draw, since it is the
   * likeliest to be part of a value.
   */
  static Grid of(DataFile file, Format format) {
    Optional<String> given = format.option(OPTION);
    if (given.isPresent()) {
      return split(file, format, given.get());
    }
    List<Grid> grids =
        FirstRecords.DELIMITERS
            .chars()
            .mapToObj(Character::toString)
            .filter(mark -> !format.options().containsValue(mark) || mark.equals(","))
            .map(mark -> split(file, format, mark))
            .toList();
    Grid best =
        grids.stream()
            .filter(grid -> grid.width > 1)
            .max(
                Comparator.comparing((Grid grid) -> grid.rows().size())
                    .thenComparing(grid -> !grid.delimiter.equals(",")))
            .orElse(grids.get(0));
    // One column may still hold commas, if the line above them shows that there is only one.
    return grids.stream()
        .skip(1)
        .filter(Grid::isColumnOfNumbers)
        .findFirst()
        .filter(single -> best.lines.stream().anyMatch(line -> line.cells().size() > 1))
        .orElse(best);
  }

  private static Grid split(DataFile file, Format format, String delimiter) {
    boolean hasComments = format.option(COMMENTS).filter(Boolean::parseBoolean).isPresent();
    List<Line> lines =
        file.read(text -> FirstRecords.of(format.with(OPTION, delimiter).reader(), text)).stream()
            .filter(line -> !line.cells().stream().allMatch(String::isBlank))
            .filter(line -> !(hasComments && isComment(line)))
            .toList();
    Map<Integer, Long> widths =
        lines.stream().collect(groupingBy(line -> line.cells().size(), counting()));
    // Titles may outnumber the rows, but they do not end the file.
    int last = lines.isEmpty() ? 0 : lines.get(lines.size() - 1).cells().size();
    long likeLast = widths.getOrDefault(last, 0L);
    if (last > 1 && likeLast > 1 && endsInRunOf(lines, last, likeLast)) {
      widths.remove(1);
    }
    int width =
        widths.entrySet().stream()
            .max(
                Map.Entry.<Integer, Long>comparingByValue()
                    .thenComparing(Map.Entry.comparingByKey()))
            .map(Map.Entry::getKey)
            .orElse(0);
    return new Grid(delimiter, lines, width);
  }

  private static boolean endsInRunOf(List<Line> lines, int width, long count) {
    return lines.stream().skip(lines.size() - count).allMatch(line -> line.cells().size() == width);
  }

  private static boolean isComment(Line line) {
    return line.cells().get(0).startsWith("#");
  }

  /** The lines that have the table's width. */
  List<Line> rows() {
    return lines.stream().filter(line -> line.cells().size() == width).toList();
  }

  /** Whether some lines start with '#', and none of them could be a row. */
  boolean hasComments() {
    return lines.stream().anyMatch(Grid::isComment) && rows().stream().noneMatch(Grid::isComment);
  }

  private boolean isColumnOfNumbers() {
    return lines.size() > 1
        && lines.stream().allMatch(line -> line.cells().size() == 1)
        && !lines.get(0).cells().get(0).contains(",")
        && lines.stream()
            .skip(1)
            .allMatch(line -> DECIMAL_COMMA.matcher(line.cells().get(0)).matches());
  }
}
