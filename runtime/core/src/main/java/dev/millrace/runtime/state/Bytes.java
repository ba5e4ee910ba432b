package dev.millrace.runtime.state;

import java.util.Arrays;
import org.apache.flink.table.data.binary.BinaryRowDataUtil;
import org.apache.flink.table.runtime.util.MurmurHashUtil;
import org.jspecify.annotations.Nullable;

/**
 * A serialized key. Two are equal and ordered as they are in RocksDB, whatever their class says.
 */
final class Bytes implements Comparable<Bytes> {
  final byte[] data;
  private final int hash;

  Bytes(byte[] data) {
    this.data = data;
    this.hash =
        MurmurHashUtil.hashUnsafeBytes(data, BinaryRowDataUtil.BYTE_ARRAY_BASE_OFFSET, data.length);
  }

  @Override
  public int compareTo(Bytes other) {
    return Arrays.compareUnsigned(data, other.data);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes bytes && Arrays.equals(data, bytes.data);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
