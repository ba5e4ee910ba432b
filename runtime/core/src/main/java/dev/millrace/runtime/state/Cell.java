package dev.millrace.runtime.state;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value, serialized, and whether RocksDB is behind it. */
final class Cell {
  /** About what a cell and its place in a hash map take on the heap, apart from any bytes. */
  static final int OVERHEAD = 128;

  private byte @Nullable [] value;
  private boolean mayBeStored;
  private boolean isChanged;

  private Cell(byte @Nullable [] value, boolean mayBeStored, boolean isChanged) {
    this.value = value;
    this.mayBeStored = mayBeStored;
    this.isChanged = isChanged;
  }

  /** What RocksDB has, which may be nothing. */
  static Cell stored(byte @Nullable [] value) {
    return new Cell(value, value != null, false);
  }

  /** The removal of whatever RocksDB has, for a value that is written before it is read. */
  static Cell overwritten() {
    return new Cell(null, true, true);
  }

  byte @Nullable [] value() {
    return value;
  }

  int size() {
    return value == null ? 0 : value.length;
  }

  boolean isChanged() {
    return isChanged;
  }

  /** A value that comes and goes between two write-backs never reaches RocksDB. */
  void set(byte @Nullable [] next) {
    // A map's null has no bytes, and neither may some other value.
    boolean isSame = Arrays.equals(value, next) && (next == null || next.length > 0);
    isChanged = (isChanged || !isSame) && (next != null || mayBeStored);
    value = next;
  }

  void written() {
    isChanged = false;
    mayBeStored = value != null;
  }
}
