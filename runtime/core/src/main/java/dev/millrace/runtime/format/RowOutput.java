package dev.millrace.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.format.value.BadValue;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import org.apache.commons.io.output.StringBuilderWriter;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** Prints rows into memory, and hands them over as bytes in the table's charset. */
final class RowOutput {
  private final RowPrinter printer;
  private final StringBuilder text = new StringBuilder();
  private final RowPrinter.Lines lines;
  private final Charset charset;
  private final @Nullable CharsetEncoder narrowCharset;

  RowOutput(RowPrinter printer, boolean inFile, Counter escapedFormulas) throws IOException {
    this.printer = printer;
    this.lines = printer.open(new StringBuilderWriter(text), inFile, escapedFormulas);
    this.charset = Charset.forName(printer.shared().spelling().charset());
    this.narrowCharset = charset.contains(UTF_8) ? null : charset.newEncoder();
  }

  Charset charset() {
    return charset;
  }

  void header() throws IOException {
    int start = text.length();
    try {
      lines.header();
    } catch (BadValue e) {
      throw failure("the header: " + e.reason());
    }
    checkCharset(start);
  }

  void row(RowData row) throws IOException {
    int start = text.length();
    try {
      lines.row(row);
    } catch (BadValue e) {
      throw failure(e.reason());
    }
    checkCharset(start);
  }

  int length() {
    return text.length();
  }

  /** Takes what has been printed, but for a number of characters at its end. */
  String take(int dropped) {
    String taken = text.substring(0, text.length() - dropped);
    text.setLength(0);
    return taken;
  }

  /** Java would write a question mark for a character that the charset lacks. */
  private void checkCharset(int start) {
    if (narrowCharset != null && !narrowCharset.canEncode(text.substring(start))) {
      throw failure(
          "%s has a character that %s '%s' lacks"
              .formatted(
                  BadValue.show(text.substring(start).strip()),
                  printer.shared().spelling().option("charset"),
                  charset));
    }
  }

  private DataException failure(String problem) {
    return new DataException("sink '" + printer.shared().relation() + "': " + problem);
  }
}
