package dev.millrace.runtime.format;

/** A record a line. A line ends in LF, CRLF or CR. */
public final class LineFraming implements Framing {
  @Override
  public boolean find(byte[] bytes, int from, int limit, boolean last, Frame frame) {
    int end = ByteSearch.breakOr((byte) '\n', (byte) '\n', bytes, from, limit);
    return endLine(bytes, from, end, limit, last, 0, frame);
  }

  /** Frames a record that runs to the line break or the limit at {@code end}, if it is whole. */
  public static boolean endLine(
      byte[] bytes, int from, int end, int limit, boolean last, int innerBreaks, Frame frame) {
    if (end == limit) {
      frame.set(from, end, end, 0, innerBreaks);
      return last && from < limit;
    }
    frame.set(from, end, ByteSearch.afterBreak(bytes, end, limit), 0, innerBreaks + 1);
    // A CR at the limit may be half of a CRLF.
    return last || end + 1 < limit || bytes[end] == '\n';
  }
}
