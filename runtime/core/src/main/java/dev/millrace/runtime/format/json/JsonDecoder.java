package dev.millrace.runtime.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.runtime.format.RecordDecoder;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.Undecodable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.flink.table.data.GenericRowData;
import org.jspecify.annotations.Nullable;

/** Reads a record that is one JSON object. */
final class JsonDecoder implements RecordDecoder {
  private static final int SHOWN_BEFORE_FAULT = 50;
  private static final int MOST_MISFITS = 1024;

  private final Spelling spelling;
  private final ObjectReader columns;

  /** Making a parser costs as much as a short record, so one is kept until a record is bad. */
  private @Nullable Feed feed;

  private @Nullable Stencil stencil;

  /** The records that did not fit, and how many of them come before a new stencil is cut. */
  private long misfits;

  private long nextCut = 1;

  JsonDecoder(JsonOptions options, RowShape shape, Set<String> given) {
    this.spelling = options.shared().spelling();
    Set<String> givenColumns =
        shape.columns().stream()
            .map(RowShape.DataColumn::name)
            .filter(given::contains)
            .collect(Collectors.toSet());
    this.columns =
        new ObjectReader(
            "column", shape.columns(), givenColumns, spelling, options.needsAllFields());
  }

  @Override
  public Outcome decode(byte[] bytes, int from, int to, GenericRowData row) throws BadValue {
    while (to > from && ValueFraming.isSpace(bytes[to - 1])) {
      to--;
    }
    if (from == to) {
      return Outcome.EMPTY;
    }
    if (stencil != null && stencil.read(bytes, from, to, row)) {
      return Outcome.ROW;
    }
    readWithJackson(bytes, from, to, row);
    if (++misfits >= nextCut) {
      nextCut = misfits + Math.min(misfits, MOST_MISFITS);
      Stencil cut = Stencil.of(bytes, from, to, columns, spelling);
      stencil = cut == null ? stencil : cut;
    }
    return Outcome.ROW;
  }

  private void readWithJackson(byte[] bytes, int from, int to, GenericRowData row) throws BadValue {
    long before = feed == null ? 0 : feed.offered;
    try {
      Feed open = feed == null ? new Feed() : feed;
      feed = null;
      String problem = read(open, bytes, from, to, row);
      if (problem != null) {
        throw new BadValue(BadValue.show(text(bytes, from, to)) + " " + problem);
      }
      feed = open;
    } catch (JsonProcessingException e) {
      String text = text(bytes, from, to);
      throw Undecodable.isIn(text, spelling) || text.indexOf('\0') >= 0
          ? new BadValue(BadValue.show(text) + " " + Undecodable.advice(spelling))
          : Jackson.invalid(excerpt(bytes, from, to, e.getLocation(), before), e);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Returns what is wrong with the record as a whole, if anything. */
  private @Nullable String read(Feed open, byte[] bytes, int from, int to, GenericRowData row)
      throws IOException, BadValue {
    open.offer(bytes, from, to);
    if (open.json.nextToken() != JsonToken.START_OBJECT) {
      return "is not a JSON object";
    }
    boolean hasColumns = columns.read(open.json, row);
    if (open.json.currentLocation().getByteOffset() != open.offered) {
      return "has more text after its object";
    }
    return hasColumns ? null : "has none of the declared columns";
  }

  /** The record from shortly before its fault on, since a message shows only so much of it. */
  private static String excerpt(
      byte[] bytes, int from, int to, @Nullable JsonLocation fault, long offset) {
    long hidden =
        fault == null
            ? 0
            : Math.min(fault.getByteOffset() - offset, to - from) - SHOWN_BEFORE_FAULT;
    return hidden > 0 ? "..." + text(bytes, from + (int) hidden, to) : text(bytes, from, to);
  }

  private static String text(byte[] bytes, int from, int to) {
    try {
      return Undecodable.markingDecoder(UTF_8)
          .decode(ByteBuffer.wrap(bytes, from, to - from))
          .toString();
    } catch (CharacterCodingException e) {
      throw new IllegalStateException("a marking decoder refuses nothing", e);
    }
  }

  /** A parser, and the stream that gives it one record at a time. */
  private static final class Feed extends ByteArrayInputStream {
    private final JsonParser json;
    private long offered;

    Feed() throws IOException {
      super(new byte[0]);
      this.json = Jackson.FACTORY.createParser(this);
    }

    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // Only one thread reads.
    @Override
    public int read(byte[] target, int offset, int length) {
      int taken = Math.min(length, count - pos);
      System.arraycopy(buf, pos, target, offset, taken);
      pos += taken;
      return taken == 0 ? -1 : taken;
    }

    void offer(byte[] bytes, int from, int to) {
      buf = bytes;
      pos = from;
      count = to;
      offered += to - from;
    }
  }
}
