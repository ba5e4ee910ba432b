package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.ByteSearch;

/**
 * Splits a record that has nothing quoted or escaped, as most have. It marks the delimiters of 64
 * bytes at a time in the bits of one word, so it has no branch for each character or cell.
 */
final class PlainSplitter {
  private final long delimiters;
  private final long quotes;
  private final long escapes;

  PlainSplitter(Dialect dialect) {
    this.delimiters = ByteSearch.repeated((byte) dialect.delimiter());
    this.quotes = ByteSearch.repeated(dialect.quoteByte());
    this.escapes = ByteSearch.repeated(dialect.escapeByte());
  }

  /** The delimiter must be one byte, and not the zero that fills a record's last word. */
  static boolean reads(Dialect dialect) {
    return dialect.delimiter() > 0 && dialect.delimiter() < 0x80;
  }

  /** Adds each cell at the place of its bytes. Returns false at a quote or an escape. */
  boolean split(byte[] bytes, int from, int to, Cells cells) {
    int start = 0;
    for (int block = from; block < to; block += Long.SIZE) {
      long marks = 0;
      long special = 0;
      int end = Math.min(to, block + Long.SIZE);
      for (int at = block; at < end; at += Long.BYTES) {
        long word = ByteSearch.word(bytes, at, to);
        marks |= ByteSearch.bitsOfEqualBytes(word, delimiters) << (at - block);
        special |= ByteSearch.firstEqual(word, quotes) | ByteSearch.firstEqual(word, escapes);
      }
      if (special != 0) {
        return false;
      }
      start = cells.addPlain(start, block - from, marks);
    }
    cells.add(start, to - from, false);
    return true;
  }
}
