package dev.millrace.runtime.format.json;

import dev.millrace.runtime.format.BrokenInput;
import dev.millrace.runtime.format.ByteSearch;
import dev.millrace.runtime.format.Framing;

/**
 * Frames JSON values that may span lines: the elements of an array, or objects that follow each
 * other. An element takes the comma or bracket after it along, so a scan can begin after any.
 */
final class ValueFraming implements Framing {
  private final boolean inArray;

  /** The line breaks passed in the current search. */
  private int breaks;

  ValueFraming(boolean inArray) {
    this.inArray = inArray;
  }

  static boolean isSpace(int b) {
    return b == ' ' || b == '\n' || b == '\r' || b == '\t';
  }

  @Override
  public boolean find(byte[] bytes, int from, int limit, boolean last, Frame frame)
      throws BrokenInput {
    breaks = 0;
    int start = afterSpace(bytes, from, limit);
    int breaksBefore = breaks;
    if (from == limit || (start == limit && !inArray)) {
      return false;
    }
    int end = endOfValue(bytes, start, limit);
    if (end < 0) {
      return unfinished(last);
    }
    if (!inArray) {
      frame.set(start, end, end, breaksBefore, breaks);
      return true;
    }
    int next = afterSpace(bytes, end + 1, limit);
    boolean closes = bytes[end] == ']';
    if (closes && next < limit) {
      throw new BrokenInput("there is more text after the end of the array");
    }
    if (next == limit && !(closes && last)) {
      return unfinished(last);
    }
    while (end > start && isSpace(bytes[end - 1])) {
      end--;
    }
    frame.set(start, end, next, breaksBefore, breaks);
    return end > start || !closes;
  }

  /** The index after an object, or of the mark after an element; -1 if it is not in sight. */
  private int endOfValue(byte[] bytes, int start, int limit) throws BrokenInput {
    int depth = 0;
    int at = start;
    while (at < limit) {
      byte b = bytes[at];
      if (b == '"') {
        at = afterString(bytes, at, limit);
      } else if (isSpace(b)) {
        at = afterSpace(bytes, at, limit);
      } else if (inArray && depth == 0 && (b == ',' || b == ']')) {
        return at;
      } else {
        at++;
        if (b == '{' || b == '[') {
          depth++;
        } else if ((b == '}' || b == ']') && --depth <= 0 && !inArray) {
          return at;
        }
        if (depth < 0) {
          throw new BrokenInput("a brace is closed that was never opened");
        }
      }
    }
    return -1;
  }

  private static int afterString(byte[] bytes, int quote, int limit) throws BrokenInput {
    int at = quote + 1;
    while ((at = ByteSearch.breakOr((byte) '"', (byte) '\\', bytes, at, limit)) < limit) {
      if (bytes[at] == '"') {
        return at + 1;
      }
      if (bytes[at] != '\\') {
        throw new BrokenInput("a quote is not closed on its line");
      }
      at += 2;
    }
    return limit;
  }

  private int afterSpace(byte[] bytes, int from, int limit) {
    int at = from;
    while (at < limit && isSpace(bytes[at])) {
      boolean isBreak = bytes[at] == '\n' || bytes[at] == '\r';
      breaks += isBreak ? 1 : 0;
      at = isBreak ? ByteSearch.afterBreak(bytes, at, limit) : at + 1;
    }
    return at;
  }

  private boolean unfinished(boolean last) throws BrokenInput {
    if (last) {
      throw neverClosed(inArray);
    }
    return false;
  }

  static BrokenInput neverClosed(boolean array) {
    return new BrokenInput(
        (array ? "the array" : "an object") + " is never closed; the file may be cut short");
  }

  @Override
  public String whyEndless() {
    return "; it may have a brace that is never closed";
  }
}
