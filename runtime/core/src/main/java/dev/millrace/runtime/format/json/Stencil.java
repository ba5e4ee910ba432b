package dev.millrace.runtime.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.format.ByteSearch;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.data.GenericRowData;
import org.jspecify.annotations.Nullable;

/**
 * What surrounds the values of one flat object that Jackson has read. The records of a program
 * mostly differ in their values alone, so those can be taken without reading the keys again. A
 * record with an escape, text outside ASCII or any fault does not fit, and is left to Jackson.
 */
final class Stencil {
  private static final int NO_FIT = -1;
  private static final int LONGEST_NUMBER = 40;
  private static final long QUOTES = ByteSearch.repeated((byte) '"');
  private static final long BACKSLASHES = ByteSearch.repeated((byte) '\\');
  private static final long NOT_ASCII = ByteSearch.repeated((byte) 0x80);
  private static final byte[] NULL = "null".getBytes(UTF_8);
  private static final byte[] TRUE = "true".getBytes(UTF_8);
  private static final byte[] FALSE = "false".getBytes(UTF_8);

  /** The text before each value, and after the last. */
  private final byte[][] between;

  private final Read[] reads;
  private final int[] starts;
  private final int[] ends;

  private record Read(int value, int slot, Scalar scalar) {}

  private Stencil(List<byte[]> between, List<Read> reads) {
    this.between = between.toArray(byte[][]::new);
    this.reads = reads.toArray(Read[]::new);
    this.starts = new int[between.size() - 1];
    this.ends = new int[starts.length];
  }

  /** The stencil of a valid record, unless it would not fit that record itself. */
  static @Nullable Stencil of(
      byte[] bytes, int from, int to, ObjectReader object, Spelling spelling) {
    List<byte[]> between = new ArrayList<>();
    List<Read> reads = new ArrayList<>();
    int afterValue = from;
    for (int key;
        (key = ByteSearch.breakOr((byte) '"', (byte) '"', bytes, afterValue, to)) < to; ) {
      int afterKey = bytes[key] == '"' ? afterString(bytes, key, to) : NO_FIT;
      if (afterKey == NO_FIT) {
        return null;
      }
      int value = afterKey;
      while (bytes[value] == ':' || ValueFraming.isSpace(bytes[value])) {
        value++;
      }
      DataColumn column = object.readAs(new String(bytes, key + 1, afterKey - key - 2, UTF_8));
      if (column != null) {
        if (!Scalar.takesAnyLiteral(column.type())) {
          return null;
        }
        reads.add(new Read(between.size(), column.slot(), Scalar.of(column.type(), spelling)));
      }
      between.add(Arrays.copyOfRange(bytes, afterValue, value));
      afterValue = afterValue(bytes, value, to);
      if (afterValue == NO_FIT || Character.isLetter(bytes[afterValue])) {
        return null;
      }
    }
    between.add(Arrays.copyOfRange(bytes, afterValue, to));
    return new Stencil(between, reads);
  }

  /** Returns false if the record does not fit. It has then set no column that the record lacks. */
  boolean read(byte[] bytes, int from, int to, GenericRowData row) {
    int at = from;
    for (int value = 0; value < starts.length; value++) {
      at = after(between[value], bytes, at, to);
      if (at == NO_FIT || at == to) {
        return false;
      }
      starts[value] = at;
      at = afterValue(bytes, at, to);
      if (at == NO_FIT) {
        return false;
      }
      ends[value] = at;
    }
    if (after(between[starts.length], bytes, at, to) != to) {
      return false;
    }
    try {
      for (Read read : reads) {
        row.setField(
            read.slot(), value(read.scalar(), bytes, starts[read.value()], ends[read.value()]));
      }
      return true;
    } catch (BadValue e) {
      return false;
    }
  }

  private static @Nullable Object value(Scalar scalar, byte[] bytes, int start, int end)
      throws BadValue {
    return switch (bytes[start]) {
      case '"' -> scalar.strings().parseAscii(bytes, start + 1, end - 1);
      case 'n' -> null;
      default -> scalar.literals().parseAscii(bytes, start, end);
    };
  }

  private static int after(byte[] text, byte[] bytes, int at, int to) {
    int end = at + text.length;
    return end <= to && Arrays.equals(text, 0, text.length, bytes, at, end) ? end : NO_FIT;
  }

  private static int afterValue(byte[] bytes, int at, int to) {
    return switch (bytes[at]) {
      case '"' -> afterString(bytes, at, to);
      case 'n' -> after(NULL, bytes, at, to);
      case 't' -> after(TRUE, bytes, at, to);
      case 'f' -> after(FALSE, bytes, at, to);
      default -> afterNumber(bytes, at, to);
    };
  }

  private static int afterString(byte[] bytes, int quote, int to) {
    for (int at = quote + 1; at < to; at += Long.BYTES) {
      long word = ByteSearch.word(bytes, at, to);
      long found =
          ByteSearch.firstEqual(word, QUOTES)
              | ByteSearch.firstEqual(word, BACKSLASHES)
              | (word & NOT_ASCII);
      if (found != 0) {
        int end = at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
        return bytes[end] == '"' ? end + 1 : NO_FIT;
      }
    }
    return NO_FIT;
  }

  /** Stops at an exponent, with which a record fits no stencil. */
  private static int afterNumber(byte[] bytes, int start, int to) {
    int first = bytes[start] == '-' ? start + 1 : start;
    int end = afterDigits(bytes, first, to);
    if (end == NO_FIT || (bytes[first] == '0' && end > first + 1)) {
      return NO_FIT;
    }
    if (end < to && bytes[end] == '.') {
      end = afterDigits(bytes, end + 1, to);
    }
    return end - start > LONGEST_NUMBER ? NO_FIT : end;
  }

  private static int afterDigits(byte[] bytes, int first, int to) {
    int at = first;
    while (at < to && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at == first ? NO_FIT : at;
  }
}
