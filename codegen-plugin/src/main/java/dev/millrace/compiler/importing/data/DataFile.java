package dev.millrace.compiler.importing.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.Layout;
import dev.millrace.runtime.format.LineFraming;
import dev.millrace.runtime.format.RecordDecoder;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.Utf8Text;
import dev.millrace.runtime.format.file.Compression;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.flink.core.fs.Path;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * One file of data, which is read as a job would read it.
 *
 * @param shown its path in messages
 * @param partition the values that its folders give
 * @param plain the format with the user's options and the charset
 */
record DataFile(
    Path path, String shown, Map<String, @Nullable String> partition, RecordFormat plain) {
  /** For going through records without converting them. */
  static final RowType NO_COLUMNS = RowType.of();

  /** Takes the record that a scanner stands at. */
  interface Visitor {
    void visit(RecordScanner record, RecordDecoder decoder) throws IOException, BrokenInput;
  }

  /** Reads from the start of the text. */
  interface Reading<T> {
    T from(InputStream text) throws IOException;
  }

  /** The unpacked bytes. */
  static InputStream bytes(Path path) throws IOException {
    InputStream raw = path.getFileSystem().open(path);
    try {
      return Compression.unpack(path, raw);
    } catch (IOException | RuntimeException e) {
      raw.close();
      throw e;
    }
  }

  static Abandoned unreadable(String shown, IOException cause) {
    String reason = Objects.requireNonNullElse(cause.getMessage(), "it is cut short");
    return ProblemKind.UNREADABLE_FILE
        .at(new SourceFile(shown, "").start(), "the file cannot be read: " + reason)
        .abandon();
  }

  /** Gives the text as UTF-8, after any byte-order mark. */
  <T> T read(Reading<T> reading) {
    try (InputStream text = new BufferedInputStream(Utf8Text.of(bytes(path), plain.spelling()))) {
      Utf8Text.skipMark(text);
      return reading.from(text);
    } catch (IOException e) {
      throw unreadable(shown, e);
    }
  }

  /** Goes through the records, and gives up at a fault that leaves the following ones in doubt. */
  void eachRecord(RecordFormat format, RowType columns, Visitor visitor) {
    RowShape shape =
        new RowShape(columns, IntStream.range(0, columns.getFieldCount()).toArray(), 0);
    Layout layout =
        read(
            text -> {
              try {
                return format.ofFile(text, RecordScanner.Position.START, shape, partition.keySet());
              } catch (BrokenInput e) {
                throw broken(1, e);
              }
            });
    var unused =
        read(
            text -> {
              text.skipNBytes(layout.data().offset());
              RecordScanner records =
                  new RecordScanner(text, layout.data(), layout.framing(), format.sizeLimit());
              try {
                while (records.next()) {
                  visitor.visit(records, layout.decoder());
                }
              } catch (BrokenInput e) {
                throw broken(records.line(), e);
              }
              return true;
            });
  }

  private Abandoned broken(long line, BrokenInput fault) {
    return new Place(this, line).refusal(String.valueOf(fault.getMessage())).abandon();
  }

  /** Reads a line again, since none is kept, and marks a value in it if it is there. */
  Location locate(long line, String value) {
    // The hint that a no-break space gets in a spec would mislead here.
    String text = read(all -> lineOf(all, line)).replace('\u00a0', ' ');
    SourceFile file = new SourceFile(shown, text, (int) Math.min(line, Integer.MAX_VALUE - 1));
    int start = text.indexOf(value);
    return start < 0 ? file.start() : new Location(file, start, start + value.length());
  }

  private String lineOf(InputStream text, long line) throws IOException {
    RecordScanner lines =
        new RecordScanner(text, RecordScanner.Position.START, new LineFraming(), plain.sizeLimit());
    try {
      while (lines.next()) {
        if (lines.line() == line) {
          return new String(lines.buffer(), lines.start(), lines.end() - lines.start(), UTF_8);
        }
      }
      return "";
    } catch (BrokenInput tooLong) {
      return "";
    }
  }
}
