package dev.millrace.runtime.format.file;

import dev.millrace.runtime.Tally;
import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.Origin;
import dev.millrace.runtime.format.RecordDecoder;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.RowBuilder;
import java.io.Closeable;
import java.io.EOFException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import java.util.zip.ZipException;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The rows of one split. */
final class SplitRows implements Closeable {
  private final FileSplit split;
  private final Origin origin;
  private final RecordDecoder decoder;
  private final RowBuilder rows;
  private final InputStream text;
  private final RecordScanner records;

  private SplitRows(FileInput input, FileSplit split, Counter emptyLines) throws IOException {
    this.split = split;
    this.origin = input.files().origin(split.path());
    if (!split.isFirst()
        && split.path().getFileSystem().getFileStatus(split.path()).getLen() < split.size()) {
      throw origin.failure(
          Origin.NO_LINE, "the file has become shorter since the job began to read it");
    }
    Layout layout = input.layout(split.path());
    if (split.isFirst()) {
      emptyLines.inc(layout.emptyLines());
      reportOddities(layout.titleLines());
    }
    RecordScanner.Position from = split.isFirst() ? layout.data() : split.from();
    this.decoder = layout.decoder();
    this.rows = new RowBuilder(input.shape(), origin, input.given(split), emptyLines);
    this.text = input.open(split.path(), from.offset());
    this.records = new RecordScanner(text, from, layout.framing(), input.format().sizeLimit());
  }

  static SplitRows open(FileInput input, FileSplit split, Counter emptyLines) throws IOException {
    try {
      return new SplitRows(input, split, emptyLines);
    } catch (IOException e) {
      throw lasting(e, input.files().origin(split.path()), split);
    }
  }

  private void reportOddities(int titles) {
    if (split.size() == 0) {
      notice("the file is empty");
    }
    if (titles > 0) {
      notice(
          "skipped "
              + titles
              + (titles == 1 ? " title line" : " title lines")
              + " above the header");
    }
  }

  private void notice(String text) {
    LoggerFactory.getLogger(Tally.NOTICES).warn(origin.describe(Origin.NO_LINE, text));
  }

  /** The next row, or null at the end. */
  @Nullable RowData next() throws IOException {
    try {
      while (records.offset() < split.end() && records.next()) {
        RowData row = rows.build(decoder, records, records.line());
        if (row != null) {
          return row;
        }
      }
      return null;
    } catch (BrokenInput e) {
      throw origin.failure(records.line(), e.getMessage());
    } catch (IOException e) {
      throw lasting(e, origin, split);
    }
  }

  /** Stops the job for a fault that a restart would meet again, and returns any other. */
  private static IOException lasting(IOException e, Origin origin, FileSplit split) {
    if (e instanceof FileNotFoundException) {
      throw origin.failure(Origin.NO_LINE, "the file is gone, or may not be read");
    }
    boolean isLocal = "file".equals(split.path().toUri().getScheme());
    if (Compression.isUsedBy(split.path())
        && (isLocal || e instanceof ZipException || e instanceof EOFException)) {
      throw origin.failure(
          Origin.NO_LINE,
          "the file cannot be unpacked: "
              + Objects.requireNonNullElse(e.getMessage(), "it is cut short"));
    }
    return e;
  }

  /** What is left to read. */
  FileSplit rest() {
    return split.startingAt(records.position());
  }

  long offset() {
    return records.offset();
  }

  @Override
  public void close() throws IOException {
    text.close();
  }
}
