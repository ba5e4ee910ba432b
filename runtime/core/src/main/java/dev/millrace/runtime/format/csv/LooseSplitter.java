package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.value.BadValue;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;

/**
 * Splits the records that FastCSV has no way to read: those with an escape character, with runs of
 * whitespace between cells, or with spaces around quotes. It also says what is wrong with a quote.
 */
final class LooseSplitter {
  private final Dialect dialect;
  private final char[] nullLiteral;
  private final Cells cells;
  private final CharsetDecoder utf8;
  private char[] chars = new char[0];
  private int length;
  private int read;

  /** Cells are unescaped in place, so this trails {@link #read}. */
  private int written;

  LooseSplitter(Dialect dialect, String nullLiteral, Cells cells, CharsetDecoder utf8) {
    this.nullLiteral = nullLiteral.toCharArray();
    this.dialect = dialect;
    this.cells = cells;
    this.utf8 = utf8;
  }

  void split(byte[] bytes, int from, int to) throws BadValue, BrokenInput {
    if (chars.length < to - from) {
      chars = new char[Math.max(to - from, Math.min(2 * chars.length, 1 << 20))];
    }
    CharBuffer text = CharBuffer.wrap(chars);
    utf8.reset().decode(ByteBuffer.wrap(bytes, from, to - from), text, true);
    length = text.position();
    read = 0;
    written = 0;
    cells.clear();
    boolean byWhitespace = dialect.delimiter() == Dialect.WHITESPACE;
    do {
      while (byWhitespace && read < length && dialect.isDelimiter(chars[read])) {
        read++;
      }
      if (byWhitespace && read == length && cells.count() > 0) {
        return;
      }
      cell();
    } while (read++ < length);
  }

  private void cell() throws BadValue, BrokenInput {
    int start = written;
    int first = afterPadding(read);
    boolean quoted = first < length && chars[first] == dialect.quote();
    if (quoted) {
      read = first + 1;
      quotedText(start);
    } else if (isAtNullLiteral()) {
      // It is not unescaped, since databases dump NULL as a backslash and an N.
      System.arraycopy(nullLiteral, 0, chars, written, nullLiteral.length);
      read += nullLiteral.length;
      written += nullLiteral.length;
    } else {
      while (read < length && !dialect.isDelimiter(chars[read])) {
        copy();
      }
      // Text that only its escapes set apart from NULL is as good as quoted.
      quoted = isNullLiteral(start, written);
    }
    cells.add(chars, start, written, quoted);
  }

  private boolean isAtNullLiteral() {
    int end = read + nullLiteral.length;
    return (end == length || (end < length && dialect.isDelimiter(chars[end])))
        && isNullLiteral(read, end);
  }

  private boolean isNullLiteral(int from, int to) {
    return Arrays.equals(chars, from, to, nullLiteral, 0, nullLiteral.length);
  }

  private void quotedText(int start) throws BadValue, BrokenInput {
    while (read < length) {
      if (chars[read] == dialect.quote() && (++read == length || chars[read] != dialect.quote())) {
        break;
      }
      copy();
    }
    read = afterPadding(read);
    if (read < length && !dialect.isDelimiter(chars[read])) {
      String text = new String(chars, start, written - start);
      if (text.contains("\n") || text.contains("\r")) {
        // The quote that seemed to close this cell opens another, lines further on.
        throw new BrokenInput("a quote is never closed" + CsvFraming.quoteAdvice());
      }
      throw new BadValue(
          "cell %d has text after its quoted part %s; double the quotes inside a cell, or set csv.escape-character"
              .formatted(cells.count() + 1, BadValue.show(text)));
    }
  }

  private void copy() {
    char c = chars[read++];
    if (c == dialect.escape() && dialect.escape() != Dialect.NONE && read < length) {
      c = unescaped(chars[read++]);
    }
    chars[written++] = c;
  }

  private static char unescaped(char c) {
    return switch (c) {
      case 'n' -> '\n';
      case 'r' -> '\r';
      case 't' -> '\t';
      case '0' -> '\0';
      default -> c;
    };
  }

  private int afterPadding(int from) {
    int at = from;
    while (at < length && dialect.isPadding(chars[at])) {
      at++;
    }
    return at;
  }
}
