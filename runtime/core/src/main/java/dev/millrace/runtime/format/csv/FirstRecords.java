package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.value.BadValue;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Splits the start of a file whose columns are not known yet, as far as a header is looked for. */
public final class FirstRecords {
  /** The delimiters that a header shows by itself. */
  public static final String DELIMITERS = HeaderSearch.DELIMITERS;

  public static final int MAX_TITLES = HeaderSearch.MAX_TITLES;

  /** A record's cells, and the line on which it starts. */
  public record Line(long number, List<String> cells) {}

  private FirstRecords() {}

  /**
   * Leaves out the records that cannot be split.
   *
   * @param csv a format that {@link Csv} made
   * @param text UTF-8, after any byte-order mark
   */
  public static List<Line> of(RecordFormat csv, InputStream text) throws IOException {
    CsvOptions options = ((CsvFormat) csv).options();
    CellSplitter splitter = new CellSplitter(options.dialect(), options.nullLiteral());
    RecordScanner records =
        new RecordScanner(
            text, RecordScanner.Position.START, new CsvFraming(options.dialect()), csv.sizeLimit());
    List<Line> lines = new ArrayList<>();
    try {
      while (lines.size() < 10 * MAX_TITLES
          && records.offset() < HeaderSearch.MAX_BYTES
          && records.next()) {
        try {
          Cells cells = splitter.split(records.buffer(), records.start(), records.end());
          lines.add(
              new Line(
                  records.line(), IntStream.range(0, cells.kept()).mapToObj(cells::text).toList()));
        } catch (BadValue ignored) {
          // A title need not be CSV, and a row's fault is reported when the rows are read.
        }
      }
    } catch (BrokenInput ignored) {
      // Another delimiter may close the quote. If none does, reading the rows reports it.
    }
    return lines;
  }
}
