package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.RecordScanner.Position;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.SharedOptions;
import dev.millrace.runtime.format.value.BadValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Lays out CSV: by the names in its header, or else in the order of the declared columns. */
record CsvFormat(CsvOptions options) implements RecordFormat {
  @Override
  public SharedOptions shared() {
    return options.shared();
  }

  @Override
  public Layout ofFile(InputStream text, Position start, RowShape shape, Set<String> given)
      throws IOException, BrokenInput {
    if (options.hasHeader(true)) {
      byte[] head = new byte[HeaderSearch.MAX_BYTES];
      int skipped = (int) start.offset();
      int length = skipped + text.readNBytes(head, skipped, head.length - skipped);
      return new HeaderSearch(options, shape.columns(), given, Arrays.copyOf(head, length))
          .layout(start, HeaderSearch.MAX_TITLES);
    }
    List<DataColumn> columns =
        shape.columns().stream().filter(column -> !given.contains(column.name())).toList();
    return withoutHeader(columns, ending(text, start, columns.size()), start);
  }

  @Override
  public MessageLayouts ofMessages(RowShape shape) {
    if (options.hasHeader(false)) {
      return (text, start) ->
          new HeaderSearch(options, shape.columns(), Set.of(), text).layout(start, 0);
    }
    Layout layout = withoutHeader(shape.columns(), Columns.Ending.EITHER, Position.START);
    return (text, start) -> layout.from(start);
  }

  @Override
  public MessageLayouts ofLines(RowShape shape) {
    if (!options.hasHeader(false)) {
      return ofMessages(shape);
    }
    return new MessageLayouts() {
      private @Nullable Layout named;

      @Override
      public Layout of(byte[] line, Position start) throws IOException, BrokenInput {
        if (named != null) {
          return named.from(start);
        }
        HeaderSearch search = new HeaderSearch(options, shape.columns(), Set.of(), line);
        Layout layout = search.layout(start, 0);
        named = search.hasFound() ? layout : null;
        return layout;
      }
    };
  }

  private Layout withoutHeader(List<DataColumn> columns, Columns.Ending ending, Position start) {
    return layout(
        options,
        options.dialectFor(columns.size()),
        Columns.inOrder(columns, ending, options),
        start,
        0,
        0);
  }

  static Layout layout(
      CsvOptions options, Dialect dialect, Columns columns, Position data, int titles, int empty) {
    return new Layout(
        data, titles, empty, new CsvFraming(dialect), new CsvDecoder(options, dialect, columns));
  }

  /** The first line with cells decides whether a delimiter ends each line. */
  private Columns.Ending ending(InputStream text, Position start, int width) throws IOException {
    Dialect dialect = options.dialectFor(width);
    RecordScanner records = new RecordScanner(text, start, new CsvFraming(dialect), sizeLimit());
    CellSplitter splitter = new CellSplitter(dialect, options.nullLiteral());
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
      // The reader meets the same record, and reports it with its line.
      return Columns.Ending.PLAIN;
    }
  }
}
