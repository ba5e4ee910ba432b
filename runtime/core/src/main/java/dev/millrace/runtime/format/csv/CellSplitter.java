package dev.millrace.runtime.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Undecodable;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;

/** Splits one framed record into its cells. */
final class CellSplitter {
  private final Cells cells = new Cells();
  private final CharsetDecoder utf8 = Undecodable.markingDecoder(UTF_8);
  private final QuotedSplitter quoted;
  private final @Nullable PlainSplitter plain;
  private ByteBuffer record = ByteBuffer.allocate(0);
  private CharBuffer text = CharBuffer.allocate(0);

  CellSplitter(Dialect dialect, String nullLiteral) {
    this.quoted = new QuotedSplitter(dialect, nullLiteral, cells);
    this.plain = PlainSplitter.reads(dialect) ? new PlainSplitter(dialect) : null;
  }

  @SuppressWarnings("ByteBufferBackingArray")
  Cells split(byte[] bytes, int from, int to) throws BadValue, BrokenInput {
    if (record.array() != bytes) {
      record = ByteBuffer.wrap(bytes);
    }
    if (text.capacity() < to - from) {
      text = CharBuffer.allocate(Math.max(to - from, Math.min(2 * text.capacity(), 1 << 20)));
    }
    utf8.reset().decode(record.limit(to).position(from), text.clear(), true);
    cells.clear(text.array());
    boolean charsStandWhereBytesDo = text.position() == to - from;
    if (plain == null || !charsStandWhereBytesDo || !plain.split(bytes, from, to, cells)) {
      cells.clear(text.array());
      quoted.split(text.array(), text.position());
    }
    return cells;
  }
}
