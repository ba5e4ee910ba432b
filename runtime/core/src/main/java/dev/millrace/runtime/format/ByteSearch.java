package dev.millrace.runtime.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Finds bytes in text, looking at eight of them at a time. */
public final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  /** The index of the first CR, LF, {@code one} or {@code other}, or {@code limit}. */
  public static int breakOr(byte one, byte other, byte[] bytes, int from, int limit) {
    long ones = repeated(one);
    long others = repeated(other);
    int at = from;
    for (; at <= limit - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long found =
          firstEqual(word, ONES * '\n')
              | firstEqual(word, ONES * '\r')
              | firstEqual(word, ones)
              | firstEqual(word, others);
      if (found != 0) {
        return at + Long.numberOfTrailingZeros(found) / Byte.SIZE;
      }
    }
    for (; at < limit; at++) {
      byte b = bytes[at];
      if (b == '\n' || b == '\r' || b == one || b == other) {
        break;
      }
    }
    return at;
  }

  /** The index after the line break at {@code at}, which takes two bytes if it is CRLF. */
  public static int afterBreak(byte[] bytes, int at, int limit) {
    return bytes[at] == '\r' && at + 1 < limit && bytes[at + 1] == '\n' ? at + 2 : at + 1;
  }

  /** A word with this byte in every place. */
  public static long repeated(byte b) {
    return ONES * Byte.toUnsignedInt(b);
  }

  /** The eight bytes from {@code at}, the first lowest, with zeros from {@code limit} on. */
  public static long word(byte[] bytes, int at, int limit) {
    if (at > bytes.length - Long.BYTES) {
      return word(Arrays.copyOfRange(bytes, at, at + Long.BYTES), 0, limit - at);
    }
    int beyond = Math.max(0, at + Long.BYTES - limit);
    return (long) WORDS.get(bytes, at) & (-1L >>> (beyond * Byte.SIZE));
  }

  /** Sets the high bit of the lowest byte in which two words agree, and of none below it. */
  public static long firstEqual(long word, long other) {
    long different = word ^ other;
    return (different - ONES) & ~different & HIGH_BITS;
  }

  /** Eight bits, of which each says whether two words agree in that byte. */
  public static long bitsOfEqualBytes(long word, long other) {
    long different = word ^ other;
    long equal = ~(((different & ~HIGH_BITS) + ~HIGH_BITS) | different) & HIGH_BITS;
    // The product has the eight high bits side by side in its last byte.
    return (equal * 0x0002040810204081L) >>> 56;
  }
}
