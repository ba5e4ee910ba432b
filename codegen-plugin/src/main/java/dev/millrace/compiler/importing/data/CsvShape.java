package dev.millrace.compiler.importing.data;

import static java.util.stream.Collectors.toSet;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.runtime.format.LooseName;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.Undecodable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * The delimiter and the columns of CSV files.
 *
 * @param header that of the first file
 * @param format with the options that split the files so
 */
record CsvShape(Header header, Format format, List<String> names) {
  static CsvShape of(DataSet data, Supplier<Values> blank, Problems problems) {
    Format format = data.format();
    Optional<Boolean> hasHeader = format.option(Header.OPTION).map(Boolean::valueOf);
    Header first = null;
    List<String> names = new ArrayList<>();
    Set<String> leftOut = new HashSet<>();
    for (DataFile file : data.files()) {
      Grid grid = Grid.of(file, format);
      if (grid.lines().isEmpty()) {
        continue;
      }
      checkText(file, grid);
      Header header = new HeaderChoice(file, grid, blank).choose(hasHeader);
      if (first == null) {
        first = header;
        format = withOptionsOf(header, format);
        hasHeader = Optional.of(header.isPresent());
        names.addAll(header.names());
        report(header, format, problems);
      } else if (header.isPresent()) {
        keepShared(names, header, leftOut, problems);
      }
    }
    if (first == null) {
      // A record that never ends leaves no lines either.
      DataFile file = data.files().get(0);
      file.eachRecord(
          format.with(Header.OPTION, "false").reader(),
          DataFile.NO_COLUMNS,
          (record, decoder) -> {});
      throw ProblemKind.CANNOT_IMPORT.at(data.original().start(), "there are no rows").abandon();
    }
    return new CsvShape(first, format, names);
  }

  String delimiter() {
    return header.grid().delimiter();
  }

  /** Says what the header has, where a column goes by another name. */
  List<String> remarks(String name) {
    String cell = header.line().cells().get(header.names().indexOf(name));
    if (!header.isPresent() || LooseName.of(cell).equals(LooseName.of(name))) {
      return List.of();
    }
    return List.of(cell.isBlank() ? "has no name in the header" : "in the header: " + cell.strip());
  }

  /** Text in another charset, or a workbook under a wrong name, has no cells worth weighing. */
  private static void checkText(DataFile file, Grid grid) {
    Spelling spelling = file.plain().spelling();
    grid.lines().stream()
        .filter(
            line ->
                line.cells().stream()
                    .anyMatch(
                        cell ->
                            Undecodable.isIn(cell, spelling)
                                || (line.number() == 1 && cell.indexOf('\0') >= 0)))
        .findFirst()
        .ifPresent(
            line -> {
              throw new Place(file, line.number())
                  .refusal("the line " + Undecodable.advice(spelling))
                  .abandon();
            });
  }

  private static Format withOptionsOf(Header header, Format given) {
    Format format = header.isPresent() ? given : given.with(Header.OPTION, "false");
    Grid grid = header.grid();
    // A header shows each file's delimiter, unless it has only one name.
    if (!grid.delimiter().equals(",") && (!header.isPresent() || grid.width() == 1)) {
      format = format.with(Grid.OPTION, grid.delimiter().replace("\t", "\\t"));
    }
    return grid.hasComments() ? format.with(Grid.COMMENTS, "true") : format;
  }

  private static void report(Header header, Format format, Problems problems) {
    List<String> choices = new ArrayList<>();
    if (!header.isSure()) {
      choices.add(
          header.isPresent()
              ? "this line is taken as the header"
              : "this line is taken as a row, not as a header");
    }
    int titles = header.titles();
    if (header.isPresent() && titles > 0) {
      choices.add(
          titles == 1
              ? "the line above the header is skipped"
              : "the %d lines above the header are skipped".formatted(titles));
    }
    if (!choices.isEmpty()) {
      String other = "-D" + format.key(Header.OPTION) + "=" + !header.isPresent();
      problems.add(
          ProblemKind.IMPORT_CHOICE
              .at(header.place().location(), String.join(", and ", choices))
              .hint(
                  header.isSure()
                      ? ""
                      : "if that is wrong, delete the spec and import with " + other));
    }
  }

  /** A source can declare only the columns that all its files have. */
  private static void keepShared(
      List<String> names, Header header, Set<String> leftOut, Problems problems) {
    Set<String> here = header.names().stream().map(LooseName::of).collect(toSet());
    Set<String> before = names.stream().map(LooseName::of).collect(toSet());
    List<String> odd = new ArrayList<>(names);
    odd.addAll(header.names());
    odd.removeIf(name -> here.contains(LooseName.of(name)) && before.contains(LooseName.of(name)));
    names.removeAll(odd);
    if (names.isEmpty()) {
      throw ProblemKind.CANNOT_IMPORT
          .at(header.place().location(), "this header shares no column with the files before it")
          .hint("a folder is read as one table; import its files one by one")
          .abandon();
    }
    for (String name : odd) {
      if (leftOut.add(LooseName.of(name))) {
        problems.add(
            ProblemKind.IMPORT_DIFFERS.at(
                header.file().locate(header.line().number(), name),
                "column %s is left out, since only some files have it"
                    .formatted(BadValue.show(name))));
      }
    }
  }
}
