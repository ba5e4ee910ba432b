package dev.millrace.runtime.format;

import java.io.IOException;
import java.io.InputStream;

/** Steps through the records of UTF-8 text, holding little more than one of them at a time. */
public final class RecordScanner {
  private static final int BUFFER_SIZE = 64 * 1024;

  /** Room beyond a record of the greatest size, for what ends it. */
  private static final int SLACK = 1024;

  private final InputStream input;
  private final Framing framing;
  private final RecordLimit sizeLimit;
  private final Framing.Frame frame = new Framing.Frame();
  private byte[] buffer;
  private int position;
  private int limit;
  private boolean exhausted;
  private long bufferOffset;
  private long line;
  private long nextLine;

  /** A place between two records, and the line that it is on. */
  public record Position(long offset, long line) {
    public static final Position START = new Position(0, 1);
  }

  /** Scans a stream that stands at {@code start}. The caller closes it. */
  public RecordScanner(InputStream input, Position start, Framing framing, RecordLimit sizeLimit) {
    this(input, new byte[BUFFER_SIZE], start, framing, sizeLimit);
    this.bufferOffset = start.offset();
  }

  /** Scans text that is all in memory, from {@code start}. */
  public RecordScanner(byte[] text, Position start, Framing framing, RecordLimit sizeLimit) {
    this(InputStream.nullInputStream(), text, start, framing, sizeLimit);
    this.position = (int) start.offset();
    this.limit = text.length;
    this.exhausted = true;
  }

  private RecordScanner(
      InputStream input, byte[] buffer, Position start, Framing framing, RecordLimit sizeLimit) {
    this.input = input;
    this.buffer = buffer;
    this.nextLine = start.line();
    this.framing = framing;
    this.sizeLimit = sizeLimit;
  }

  /** Moves to the next record, if there is one. */
  public boolean next() throws IOException, BrokenInput {
    line = nextLine;
    while (!framing.find(buffer, position, limit, exhausted, frame)) {
      if (exhausted) {
        return false;
      }
      fill();
    }
    line += frame.breaksBefore;
    if (frame.end - frame.start > sizeLimit.bytes()) {
      throw sizeLimit.exceeded("");
    }
    nextLine += frame.breaks;
    position = frame.next;
    return true;
  }

  private void fill() throws IOException, BrokenInput {
    int kept = limit - position;
    int most = sizeLimit.bytes() + SLACK;
    if (kept >= most) {
      throw sizeLimit.exceeded(framing.whyEndless());
    }
    byte[] target = kept == buffer.length ? new byte[(int) Math.min(2L * kept, most)] : buffer;
    System.arraycopy(buffer, position, target, 0, kept);
    buffer = target;
    bufferOffset += position;
    position = 0;
    limit = kept;
    // A record is searched again from its start, so a long one must double in between. Short ones
    // are not waited for, since on a socket the next may be long in coming.
    int wanted = kept < BUFFER_SIZE ? kept + 1 : (int) Math.min(2L * kept, buffer.length);
    do {
      int count = input.read(buffer, limit, buffer.length - limit);
      exhausted = count < 0;
      limit += Math.max(count, 0);
    } while (!exhausted && limit < wanted && input.available() > 0);
  }

  /** The bytes that hold the record, until the next one is asked for. */
  public byte[] buffer() {
    return buffer;
  }

  public int start() {
    return frame.start;
  }

  public int end() {
    return frame.end;
  }

  /** The line on which the record starts, or on which the one that failed does. */
  public long line() {
    return line;
  }

  /** The offset after the record. */
  public long offset() {
    return bufferOffset + position;
  }

  /** The place after the record. */
  public Position position() {
    return new Position(offset(), nextLine);
  }
}
