package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordLimit;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.RecordScanner.Position;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Lays out CSV: by the names in its header, or else in the order of the declared columns. */
record CsvFormat(CsvOptions options) implements RecordFormat {
  @Override
  public String relation() {
    return options.relation();
  }

  @Override
  public Spelling spelling() {
    return options.spelling();
  }

  @Override
  public RecordLimit sizeLimit() {
    return options.sizeLimit();
  }

  @Override
  public Layout ofFile(InputStream text, Position start, RowShape shape, Set<String> given)
      throws IOException, BrokenInput {
    if (options.hasHeader(true)) {
      byte[] head = new byte[HeaderSearch.MAX_BYTES];
      int skipped = (int) start.offset();
      int length = skipped + text.readNBytes(head, skipped, head.length - skipped);
      return new HeaderSearch(options, shape.columns(), given, Arrays.copyOf(head, length))
          .layout(start);
    }
    List<DataColumn> columns =
        shape.columns().stream().filter(column -> !given.contains(column.name())).toList();
    return withoutHeader(columns, ending(text, start, columns.size()), start);
  }

  @Override
  public MessageLayouts ofMessages(RowShape shape) {
    if (options.hasHeader(false)) {
      return (text, start) ->
          new HeaderSearch(options, shape.columns(), Set.of(), text).layout(start);
    }
    Layout layout = withoutHeader(shape.columns(), Columns.Ending.EITHER, Position.START);
    return (text, start) -> new Layout(start, 0, 0, layout.framing(), layout.decoder());
  }

  private Layout withoutHeader(List<DataColumn> columns, Columns.Ending ending, Position start) {
    return layout(
        options, options.dialect(), Columns.inOrder(columns, ending, options), start, 0, 0);
  }

  static Layout layout(
      CsvOptions options, Dialect dialect, Columns columns, Position data, int titles, int empty) {
    return new Layout(
        data, titles, empty, new CsvFraming(dialect), new CsvDecoder(options, dialect, columns));
  }

  /** The first line with cells decides whether a delimiter ends each line. */
  private Columns.Ending ending(InputStream text, Position start, int width) throws IOException {
    Dialect dialect = options.dialect();
    RecordScanner records = new RecordScanner(text, start, new CsvFraming(dialect), sizeLimit());
    CellSplitter splitter = new CellSplitter(dialect);
    try {
      while (records.next()) {
        Cells cells = splitter.split(records.buffer(), records.start(), records.end());
        boolean comment =
            dialect.comments() && records.buffer()[records.start()] == Dialect.COMMENT;
        if (!comment && !cells.areAllBlank()) {
          return cells.endInDelimiterAfter(width) ? Columns.Ending.DELIMITER : Columns.Ending.PLAIN;
        }
      }
      return Columns.Ending.PLAIN;
    } catch (BadValue | BrokenInput e) {
      return Columns.Ending
          .PLAIN; // The reader meets the same record, and reports it with its line.
    }
  }
}
