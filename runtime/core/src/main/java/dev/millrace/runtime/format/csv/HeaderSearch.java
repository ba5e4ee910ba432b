package dev.millrace.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.LineFraming;
import dev.millrace.runtime.format.LooseName;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.RecordScanner.Position;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Undecodable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the line that names the declared columns, and with it the delimiter. */
final class HeaderSearch {
  static final int MAX_BYTES = 256 * 1024;

  static final int MAX_TITLES = 100;
  static final String DELIMITERS = ",;\t|";

  private final CsvOptions options;
  private final List<DataColumn> declared;
  private final Set<String> given;
  private final byte[] head;
  private boolean found;
  private final Map<Dialect, CellSplitter> splitters = new LinkedHashMap<>();

  /** A line read with one of the delimiters, and the declared columns that it does not name. */
  private record Candidate(
      Dialect dialect,
      long line,
      ByteBuffer text,
      Position next,
      List<String> names,
      List<String> missing) {}

  /**
   * Prepares a search.
   *
   * @param given the columns that the header need not name
   * @param head the beginning of the file
   */
  HeaderSearch(CsvOptions options, List<DataColumn> declared, Set<String> given, byte[] head) {
    this.options = options;
    this.declared = declared;
    this.given = given;
    this.head = head;
    List<Dialect> dialects =
        options.findsDelimiter()
            ? DELIMITERS.chars().mapToObj(c -> options.dialect().withDelimiter((char) c)).toList()
            : List.of(options.dialect());
    dialects.stream()
        .filter(dialect -> dialect.delimiter() != dialect.quote())
        .forEach(
            dialect -> splitters.put(dialect, new CellSplitter(dialect, options.nullLiteral())));
  }

  /** The layout of text in which up to {@code maxTitles} other lines stand above the header. */
  Layout layout(Position start, int maxTitles) throws IOException, BrokenInput {
    RecordScanner lines =
        new RecordScanner(head, start, new LineFraming(), options.shared().sizeLimit());
    int titles = 0;
    int empty = 0;
    Candidate nearest = null;
    for (Position at = start; titles <= maxTitles && lines.next(); at = lines.position()) {
      String text = new String(head, lines.start(), lines.end() - lines.start(), UTF_8);
      if (text.chars().allMatch(c -> c == ' ' || DELIMITERS.indexOf(c) >= 0)) {
        empty++;
        continue;
      }
      if (options.dialect().comments() && text.charAt(0) == Dialect.COMMENT) {
        continue;
      }
      for (Dialect dialect : splitters.keySet()) {
        Candidate candidate = read(dialect, at);
        if (candidate != null && candidate.missing().isEmpty()) {
          found = true;
          return layout(candidate, titles, empty);
        }
        if (candidate != null
            && (nearest == null || candidate.missing().size() < nearest.missing().size())) {
          nearest = candidate;
        }
      }
      titles++;
    }
    if (titles == 0 && head.length < MAX_BYTES) {
      Columns none = Columns.inOrder(declared, Columns.Ending.PLAIN, options);
      return CsvFormat.layout(options, options.dialect(), none, lines.position(), 0, empty);
    }
    throw notFound(nearest);
  }

  /** Whether the text had a header, and not only empty lines and comments. */
  boolean hasFound() {
    return found;
  }

  private @Nullable Candidate read(Dialect dialect, Position at) throws IOException {
    RecordScanner record =
        new RecordScanner(head, at, new CsvFraming(dialect), options.shared().sizeLimit());
    Cells cells;
    try {
      if (!record.next() || record.end() == MAX_BYTES) {
        return null;
      }
      cells = requireNonNull(splitters.get(dialect)).split(head, record.start(), record.end());
    } catch (BadValue | BrokenInput e) {
      return null; // A title need not be CSV.
    }
    List<String> names = IntStream.range(0, cells.kept()).mapToObj(cells::text).toList();
    Set<String> keys = names.stream().map(LooseName::of).collect(Collectors.toSet());
    List<String> standIns = CellNames.of(CellNames.withoutEnding(names));
    List<String> missing =
        declared.stream()
            .map(DataColumn::name)
            .filter(name -> !standIns.contains(name))
            .filter(name -> !given.contains(name) && !keys.contains(LooseName.of(name)))
            .toList();
    ByteBuffer text = ByteBuffer.wrap(Arrays.copyOfRange(head, record.start(), record.end()));
    return new Candidate(dialect, at.line(), text, record.position(), names, missing);
  }

  private Layout layout(Candidate header, int titles, int empty) throws BrokenInput {
    List<String> names = header.names();
    int width = CellNames.withoutEnding(names).size();
    boolean endsInDelimiter = width < names.size();
    Map<String, List<Integer>> cellsByKey =
        IntStream.range(0, width)
            .boxed()
            .collect(Collectors.groupingBy(cell -> LooseName.of(names.get(cell))));
    List<@Nullable DataColumn> cells = new ArrayList<>(Collections.nCopies(width, null));
    List<String> standIns = CellNames.of(names.subList(0, width));
    for (DataColumn column : declared) {
      List<Integer> alike = cellsByKey.getOrDefault(LooseName.of(column.name()), List.of());
      List<Integer> exact =
          alike.stream().filter(cell -> names.get(cell).strip().equals(column.name())).toList();
      List<Integer> named = exact.isEmpty() ? alike : exact;
      if (standIns.contains(column.name())) {
        named = List.of(standIns.indexOf(column.name()));
      } else if (named.size() > 1) {
        throw new BrokenInput(
            "the header on line %d names column '%s' more than once; declare %s"
                .formatted(
                    header.line(),
                    column.name(),
                    named.stream()
                        .map(standIns::get)
                        .map(BadValue::show)
                        .collect(joining(" or "))));
      }
      DataColumn other = named.isEmpty() ? null : cells.set(named.get(0), column);
      if (other != null) {
        throw new BrokenInput(
            "the header on line %d has one name for both of the columns '%s' and '%s'"
                .formatted(header.line(), other.name(), column.name()));
      }
    }
    Dialect dialect = names.size() == 1 ? options.dialectFor(1) : header.dialect();
    Columns columns =
        new Columns(
            cells,
            endsInDelimiter ? Columns.Ending.DELIMITER : Columns.Ending.PLAIN,
            Objects.requireNonNullElse(options.trim(), isPadded(names)),
            header.text());
    return CsvFormat.layout(options, dialect, columns, header.next(), titles, empty);
  }

  private boolean isPadded(List<String> names) {
    return names.stream()
        .filter(name -> declared.stream().noneMatch(column -> column.name().equals(name)))
        .anyMatch(name -> !name.isBlank() && !name.equals(name.strip()));
  }

  private BrokenInput notFound(@Nullable Candidate nearest) {
    String line =
        nearest == null
            ? ""
            : String.join(String.valueOf(nearest.dialect().written()), nearest.names());
    if (Undecodable.isIn(line, options.spelling()) || line.indexOf('\0') >= 0) {
      return new BrokenInput("the header " + Undecodable.advice(options.spelling()));
    }
    List<String> missing =
        nearest == null ? declared.stream().map(DataColumn::name).toList() : nearest.missing();
    String columns =
        (missing.size() == 1 ? "column " : "columns ")
            + missing.stream().limit(10).map(BadValue::show).collect(joining(", "))
            + (missing.size() > 10 ? " and more" : "");
    String seen =
        nearest == null ? "" : " (line %d is %s)".formatted(nearest.line(), BadValue.show(line));
    return new BrokenInput(
        "no header names the %s%s; if there is no header, set csv.header to false%s"
            .formatted(
                columns,
                seen,
                nearest != null && nearest.names().size() == 1
                    ? ", or check csv.field-delimiter"
                    : ""));
  }
}
