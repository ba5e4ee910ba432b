package dev.millrace.runtime.format.csv;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.RecordType;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.util.Iterator;

/** Splits records as RFC 4180 has them, by handing them to FastCSV one at a time. */
final class StandardSplitter {
  /**
   * FastCSV 4.1 reads this much at once, less the line break. Within one read it does not move its
   * buffer, so cells can point into it.
   */
  static final int MAX_LENGTH = 8191;

  private final Dialect dialect;
  private final Cells cells;
  private final CharsetDecoder utf8;
  private final Iterator<Cells> records;
  private ByteBuffer record = ByteBuffer.allocate(0);
  private CharBuffer target = CharBuffer.allocate(0);
  private boolean pending;
  private boolean paddedQuote;

  StandardSplitter(Dialect dialect, Cells cells, CharsetDecoder utf8) {
    this.dialect = dialect;
    this.cells = cells;
    this.utf8 = utf8;
    this.records =
        CsvReader.builder()
            .fieldSeparator(dialect.delimiter())
            .quoteCharacter(dialect.quote())
            .skipEmptyLines(false)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .build(new Handler(), new Feed())
            .iterator();
  }

  static boolean reads(Dialect dialect) {
    return dialect.delimiter() != Dialect.WHITESPACE && dialect.escape() == Dialect.NONE;
  }

  /** Returns false if the record has anything between a quote and the edge of its cell. */
  @SuppressWarnings("ByteBufferBackingArray")
  boolean split(byte[] bytes, int from, int to) {
    if (record.array() != bytes) {
      record = ByteBuffer.wrap(bytes);
    }
    record.limit(to).position(from);
    pending = true;
    try {
      records.next();
      return !paddedQuote;
    } catch (CsvParseException e) {
      return false;
    }
  }

  private final class Feed extends Reader {
    @Override
    public int read(char[] chars, int offset, int length) {
      if (!pending) {
        return -1;
      }
      pending = false;
      if (target.array() != chars) {
        target = CharBuffer.wrap(chars);
      }
      target.limit(offset + length).position(offset);
      utf8.reset().decode(record, target, true);
      // Not LF, which FastCSV 4.1 takes for the rest of a CRLF if the last cell has a quoted CR.
      return target.put('\r').position() - offset;
    }

    @Override
    public void close() {}
  }

  private final class Handler extends CsvCallbackHandler<Cells> {
    @Override
    protected void beginRecord(long line) {
      cells.clear();
    }

    @Override
    protected void addField(char[] chars, int offset, int length, boolean quoted) {
      if (chars[offset] == ' ' && !quoted) {
        int at = offset;
        while (at < offset + length && chars[at] == ' ') {
          at++;
        }
        paddedQuote |= at < offset + length && chars[at] == dialect.quote();
      }
      cells.add(chars, offset, offset + length, quoted);
    }

    @Override
    protected void setEmpty() {
      cells.add(target.array(), 0, 0, false);
    }

    @Override
    protected void setComment(char[] chars, int offset, int length) {
      throw new IllegalStateException("comments are dropped before records are split");
    }

    @Override
    protected Cells buildRecord() {
      return cells;
    }

    @Override
    protected RecordType getRecordType() {
      return RecordType.DATA;
    }

    @Override
    protected int getFieldCount() {
      return cells.count();
    }
  }
}
