package dev.millrace.runtime.format.csv;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.format.value.ValueParser;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The cells of one record, without their quotes. They are overwritten by the next record. */
final class Cells {
  /** A record of nothing but delimiters must not take many times its size in memory. */
  private static final int MOST_KEPT = 1 << 16;

  private char[] chars = new char[0];
  private int[] starts = new int[32];
  private int[] ends = new int[32];
  private boolean[] quoted = new boolean[32];
  private int count;

  /** Starts on the cells of this text. */
  void clear(char[] text) {
    chars = text;
    count = 0;
  }

  void add(int start, int end, boolean wasQuoted) {
    int cell = count++;
    if (cell >= starts.length && !grow()) {
      return;
    }

    starts[cell] = start;
    ends[cell] = end;
    quoted[cell] = wasQuoted;
  }

  /**
   * Adds a cell without quotes for each bit of {@code marks}, which ends that far after {@code
   * offset}. Returns where the next cell starts.
   */
  int addPlain(int firstStart, int offset, long marks) {
    int start = firstStart;
    for (long left = marks; left != 0; left &= left - 1) {
      int end = offset + Long.numberOfTrailingZeros(left);
      add(start, end, false);
      start = end + 1;
    }
    return start;
  }

  private boolean grow() {
    int size = starts.length * 2;
    if (size > MOST_KEPT) {
      return false;
    }

    starts = Arrays.copyOf(starts, size);
    ends = Arrays.copyOf(ends, size);
    quoted = Arrays.copyOf(quoted, size);
    return true;
  }

  int count() {
    return count;
  }

  /** The number of cells that can be looked at. */
  int kept() {
    return Math.min(count, starts.length);
  }

  char[] chars() {
    return chars;
  }

  int start(int cell) {
    return starts[cell];
  }

  int end(int cell) {
    return ends[cell];
  }

  boolean isQuoted(int cell) {
    return quoted[cell];
  }

  String text(int cell) {
    return new String(chars, starts[cell], ends[cell] - starts[cell]);
  }

  /** The cells as a message shows them. */
  String joined(char delimiter) {
    return IntStream.range(0, kept())
        .mapToObj(this::text)
        .collect(joining(String.valueOf(delimiter)));
  }

  /** Whether the cell has no quotes, and nothing but spaces. */
  boolean isBlank(int cell) {
    for (int at = starts[cell]; at < ends[cell]; at++) {
      if (!ValueParser.isSpace(chars[at])) {
        return false;
      }
    }
    return !quoted[cell];
  }

  boolean areAllBlank() {
    for (int cell = 0; cell < kept(); cell++) {
      if (!isBlank(cell)) {
        return false;
      }
    }
    return count == kept();
  }

  /** Whether there are {@code width} cells, and then a delimiter with nothing after it. */
  boolean endInDelimiterAfter(int width) {
    return count == width + 1 && width < kept() && (isBlank(width) || starts[width] == ends[width]);
  }

  /** Drops the spaces around a cell that has no quotes. */
  void trim(int cell) {
    while (!quoted[cell] && starts[cell] < ends[cell] && ValueParser.isSpace(chars[starts[cell]])) {
      starts[cell]++;
    }
    while (!quoted[cell]
        && starts[cell] < ends[cell]
        && ValueParser.isSpace(chars[ends[cell] - 1])) {
      ends[cell]--;
    }
  }
}
