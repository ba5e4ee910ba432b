package dev.millrace.runtime.format;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds the next line break or one of two other bytes, looking at eight bytes at a time. */
public final class ByteSearch {
  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ONES = 0x0101010101010101L;
  private static final long HIGH_BITS = 0x8080808080808080L;

  private ByteSearch() {}

  /** The index of the first CR, LF, {@code one} or {@code other}, or {@code limit}. */
  public static int breakOr(byte one, byte other, byte[] bytes, int from, int limit) {
    long ones = ONES * one;
    long others = ONES * other;
    int at = from;
    for (; at <= limit - Long.BYTES; at += Long.BYTES) {
      long word = (long) WORDS.get(bytes, at);
      long found =
          zeros(word ^ (ONES * '\n'))
              | zeros(word ^ (ONES * '\r'))
              | zeros(word ^ ones)
              | zeros(word ^ others);
      if ((found & HIGH_BITS) != 0) {
        return at + Long.numberOfTrailingZeros(found & HIGH_BITS) / Byte.SIZE;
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

  /** Sets the high bit of the lowest zero byte, and of none below it. */
  private static long zeros(long word) {
    return (word - ONES) & ~word;
  }
}
