package dev.millrace.runtime.state;

/** What is cached of one state for one key and namespace. */
abstract class Slot {
  /** The state's number, the key group, the key and the namespace. */
  final Bytes address;

  /** The bytes that the cache has charged for it. */
  long weight;

  Slot(Bytes address) {
    this.address = address;
  }

  abstract boolean isChanged();

  /** Brings RocksDB up to date. This moves its current key. */
  abstract void writeBack() throws Exception;
}
