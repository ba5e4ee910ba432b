package dev.millrace.runtime.format.file;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.RecordScanner;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Cuts splits off a file. Only a scan from a known boundary can tell a line break in quotes from
 * one between records, and that scan counts the lines as well. It is many times quicker than
 * reading.
 */
record Cutter(FileInput input, long splitSize) {
  boolean isWorthCutting(FileSplit split) {
    return split.end() == FileSplit.TO_THE_END
        && split.size() - split.from().offset() > splitSize + splitSize / 2
        && input.isSeekable(split.path());
  }

  /** The first part of a split and its rest, or the split alone if it cannot be cut. */
  List<FileSplit> cut(FileSplit split) {
    try {
      Layout layout = input.layout(split.path());
      RecordScanner.Position from = split.isFirst() ? layout.data() : split.from();
      try (InputStream text = input.open(split.path(), from.offset())) {
        RecordScanner records =
            new RecordScanner(text, from, layout.framing(), input.format().sizeLimit());
        while (records.next()) {
          if (records.offset() - from.offset() >= splitSize) {
            return List.of(split.endingAt(records.offset()), split.startingAt(records.position()));
          }
        }
      }
      return List.of(split);
    } catch (IOException | BrokenInput | DataException e) {
      return List.of(split); // Its reader meets the same fault, after the rows that come before it.
    }
  }
}
