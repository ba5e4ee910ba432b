package dev.millrace.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.ByteSearch;
import dev.millrace.runtime.format.Framing;
import dev.millrace.runtime.format.LineFraming;
import java.util.Arrays;

/** A record ends at the first line break that is neither quoted nor escaped. */
final class CsvFraming implements Framing {
  private final Dialect dialect;
  private final byte quote;
  private final byte escape;
  private final byte[] delimiter;

  CsvFraming(Dialect dialect) {
    this.dialect = dialect;
    this.quote = dialect.quoteByte();
    this.escape = dialect.escapeByte();
    this.delimiter = String.valueOf(dialect.delimiter()).getBytes(UTF_8);
  }

  @Override
  public boolean find(byte[] bytes, int from, int limit, boolean last, Frame frame)
      throws BrokenInput {
    if (dialect.comments() && from < limit && bytes[from] == Dialect.COMMENT) {
      return new LineFraming().find(bytes, from, limit, last, frame);
    }
    boolean quoted = false;
    int afterQuoted = -1;
    int escaped = -1;
    int breaks = 0;
    int at = from;
    while ((at = ByteSearch.breakOr(quote, escape, bytes, at, limit)) < limit) {
      byte b = bytes[at];
      if (b == '\n' || b == '\r') {
        if (!quoted && at != escaped) {
          break;
        }
        breaks++;
        at = ByteSearch.afterBreak(bytes, at, limit);
        continue;
      }
      if (at != escaped) {
        if (b == escape) {
          escaped = at + 1;
        } else if (quoted) {
          quoted = false;
          afterQuoted = at + 1;
        } else {
          quoted = at == afterQuoted || startsCell(bytes, from, at, escaped);
        }
      }
      at++;
    }
    if (quoted && last) {
      throw new BrokenInput("a quote is never closed" + quoteAdvice());
    }
    return LineFraming.endLine(bytes, from, at, limit, last, breaks, frame);
  }

  /** Elsewhere a quote is plain text, as in {@code 5" disk}. */
  private boolean startsCell(byte[] bytes, int from, int quoteAt, int escaped) {
    int at = quoteAt;
    while (at > from && at - 1 != escaped && dialect.isPadding((char) bytes[at - 1])) {
      at--;
    }
    int before = at - delimiter.length;
    if (at == from || before < from || before == escaped) {
      return at == from;
    }
    return delimiter.length == 1
        ? dialect.isDelimiter((char) bytes[before])
        : Arrays.equals(bytes, before, at, delimiter, 0, delimiter.length);
  }

  @Override
  public String whyEndless() {
    return dialect.quote() == Dialect.NONE ? "" : "; it may have a quote that is never closed";
  }

  static String quoteAdvice() {
    return "; if quotes are plain text here, set csv.disable-quote-character";
  }
}
