package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.value.BadValue;
import java.util.Arrays;

/**
 * Splits any record, a character at a time: with quotes, with escapes, or with runs of whitespace
 * between cells. It also says what is wrong with a quote.
 */
final class QuotedSplitter {
  private final Dialect dialect;
  private final char[] nullLiteral;
  private final Cells cells;

  private char[] chars = new char[0];
  private int length;
  private int read;

  /** Cells are unescaped in place, so this trails {@link #read}. */
  private int written;

  QuotedSplitter(Dialect dialect, String nullLiteral, Cells cells) {
    this.nullLiteral = nullLiteral.toCharArray();
    this.dialect = dialect;
    this.cells = cells;
  }

  /** Adds the cells of the text's beginning, which it unescapes in place. */
  void split(char[] text, int end) throws BadValue, BrokenInput {
    chars = text;
    length = end;
    read = 0;
    written = 0;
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
      copyOrdinary();
      while (read < length && !dialect.isDelimiter(chars[read])) {
        copy();
      }
      // Text that only its escapes set apart from NULL is as good as quoted.
      quoted = isNullLiteral(start, written);
    }
    cells.add(start, written, quoted);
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
    copyOrdinary();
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

  /** Copies up to the next character that may have a meaning. */
  private void copyOrdinary() {
    char[] text = chars;
    int at = read;
    int to = written;
    for (; at < length; at++) {
      char c = text[at];
      if (c == dialect.quote() || c == dialect.escape() || dialect.isDelimiter(c)) {
        break;
      }
      text[to++] = c;
    }
    read = at;
    written = to;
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
