package dev.millrace.runtime.format.csv;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.RecordDecoder;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.Utf8Text;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.TextParser;
import dev.millrace.runtime.format.value.ValueParser;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Checks the number of a record's cells, and converts those that are read. */
final class CsvDecoder implements RecordDecoder {

  private final Dialect dialect;
  private final CellSplitter splitter;
  private final Columns columns;
  private final int width;
  private final Read[] reads;
  private final String nullLiteral;

  private record Read(int cell, int slot, String name, boolean canBeEmpty, TextParser parser) {}

  CsvDecoder(CsvOptions options, Dialect dialect, Columns columns) {
    this.dialect = dialect;
    this.splitter = new CellSplitter(dialect, options.nullLiteral());
    this.columns = columns;
    this.width = columns.cells().size();
    this.nullLiteral = options.nullLiteral();
    List<Read> read = new ArrayList<>();
    for (int cell = 0; cell < width; cell++) {
      DataColumn column = columns.cells().get(cell);
      if (column != null && column.isRead()) {
        LogicalType type = column.type();
        read.add(
            new Read(
                cell,
                column.slot(),
                column.name(),
                ValueParser.canBeEmpty(type),
                NestedCells.parser(type, options)));
      }
    }
    this.reads = read.toArray(Read[]::new);
  }

  @Override
  public Outcome decode(byte[] bytes, int from, int to, GenericRowData row)
      throws BadValue, BrokenInput {
    if (dialect.comments() && from < to && bytes[from] == Dialect.COMMENT) {
      return Outcome.COMMENT;
    }
    Cells cells = splitter.split(bytes, from, to);
    if (width > 1 && cells.areAllBlank()) {
      return Outcome.EMPTY;
    }
    if (!hasRightWidth(cells)) {
      // How a row of nothing but NULLs is written, where it would else look like an empty line.
      if (cells.count() == 1 && cells.start(0) == cells.end(0)) {
        return Outcome.ROW;
      }
      throw wrongWidth(cells);
    }
    if (width > 1 && isHeader(bytes, from, to)) {
      throw new BadValue(
          "repeats the header; keep files apart in a folder, instead of joining them");
    }
    for (Read read : reads) {
      try {
        row.setField(read.slot(), value(cells, read));
      } catch (BadValue e) {
        throw withNullAdvice(e, cells.text(read.cell())).in("column '" + read.name() + "'");
      }
    }
    return Outcome.ROW;
  }

  /** The second of two joined files may bring its byte-order mark along. */
  private boolean isHeader(byte[] bytes, int from, int to) {
    int length = columns.header().remaining();
    return length > 0
        && (to - from == length || Utf8Text.isByteOrderMark(bytes, from, to - length))
        && columns.header().equals(ByteBuffer.wrap(bytes, to - length, length));
  }

  private static BadValue withNullAdvice(BadValue problem, String cell) {
    return Csv.looksNull(cell.strip())
        ? new BadValue(problem.reason() + "; if it stands for NULL, set csv.null-literal")
        : problem;
  }

  private @Nullable Object value(Cells cells, Read read) throws BadValue {
    int cell = read.cell();
    if (columns.trimmed()) {
      cells.trim(cell);
    }
    int start = cells.start(cell);
    int end = cells.end(cell);
    if (end - start == nullLiteral.length()
        && !(cells.isQuoted(cell) && read.canBeEmpty())
        && (start == end || nullLiteral.equals(cells.text(cell)))) {
      return null;
    }
    return read.parser().parse(cells.chars(), start, end);
  }

  private boolean hasRightWidth(Cells cells) {
    return switch (columns.ending()) {
      case PLAIN -> cells.count() == width;
      case DELIMITER -> cells.endInDelimiterAfter(width);
      case EITHER -> cells.count() == width || cells.endInDelimiterAfter(width);
    };
  }

  private BadValue wrongWidth(Cells cells) {
    int count = cells.count();
    String record = BadValue.show(cells.joined(dialect.written()));
    if (columns.ending() == Columns.Ending.DELIMITER) {
      if (cells.endInDelimiterAfter(count - 1)) {
        count--;
      } else if (count == width) {
        return new BadValue(record + " does not end in a delimiter, as the file's first line does");
      }
    }
    String advice = "";
    if (count == 1) {
      advice = "; check csv.field-delimiter";
    } else if (count > width && dialect.delimiter() == ',') {
      advice = "; quote a value that has a comma, and set csv.decimal-separator if it is a number";
    } else if (count < width && columns.cells().get(count) != null) {
      advice =
          "; it ends before column '" + requireNonNull(columns.cells().get(count)).name() + "'";
    }
    return new BadValue(
        "%s has %d %s, but %d %s expected%s"
            .formatted(
                record,
                count,
                count == 1 ? "cell" : "cells",
                width,
                width == 1 ? "is" : "are",
                advice));
  }
}
