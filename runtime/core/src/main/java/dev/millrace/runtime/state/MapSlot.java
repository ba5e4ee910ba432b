package dev.millrace.runtime.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cached entries of one map, serialized. */
final class MapSlot extends Slot {
  /** Stores the changes to a map. */
  interface Writer {
    /** The changes are in the order of their keys, and a removal has no value. */
    void write(Bytes address, List<Map.Entry<Bytes, Cell>> changes) throws Exception;
  }

  private final Slots<?> slots;
  private final Writer writer;
  private final Map<Bytes, Cell> cells = new HashMap<>();
  private int present;
  private int changed;

  /** Whether every entry of the map is here. */
  boolean isWhole;

  /** Whether it has turned out too large for that. */
  boolean isLarge;

  /** How often a key had to be asked of RocksDB. */
  int misses;

  MapSlot(Bytes address, Slots<?> slots, Writer writer) {
    super(address);
    this.slots = slots;
    this.writer = writer;
  }

  @Nullable Cell cell(Bytes key) {
    return cells.get(key);
  }

  /** The number of cells, with those that stand for a removal. */
  int size() {
    return cells.size();
  }

  boolean hasValues() {
    return present > 0;
  }

  /** The entries as they are now. */
  List<Map.Entry<Bytes, byte[]>> copy() {
    List<Map.Entry<Bytes, byte[]>> entries = new ArrayList<>(present);
    for (Map.Entry<Bytes, Cell> entry : cells.entrySet()) {
      byte[] value = entry.getValue().value();
      if (value != null) {
        entries.add(Map.entry(entry.getKey(), value));
      }
    }
    return entries;
  }

  /** Notes what RocksDB has under a key, unless something newer is here. */
  void found(Bytes key, byte @Nullable [] value) {
    Cell cell = Cell.stored(value);
    if (cells.putIfAbsent(key, cell) == null) {
      count(key, cell, 1);
    }
  }

  /** No value removes the entry. */
  void set(Bytes key, byte @Nullable [] value) {
    Cell cell = cells.get(key);
    if (cell == null) {
      cell = isWhole ? Cell.stored(null) : Cell.overwritten();
      cells.put(key, cell);
    } else {
      count(key, cell, -1);
    }
    cell.set(value);
    if (value == null && isWhole && !cell.isChanged()) {
      cells.remove(key);
    } else {
      count(key, cell, 1);
    }
  }

  /** Drops every cell, changed or not. */
  void forget() {
    cells.forEach((key, cell) -> count(key, cell, -1));
    cells.clear();
    isWhole = false;
  }

  @Override
  boolean isChanged() {
    return changed > 0;
  }

  @Override
  void writeBack() throws Exception {
    List<Map.Entry<Bytes, Cell>> changes = new ArrayList<>(changed);
    for (Map.Entry<Bytes, Cell> entry : cells.entrySet()) {
      if (entry.getValue().isChanged()) {
        changes.add(entry);
      }
    }
    changes.sort(Map.Entry.comparingByKey());
    writer.write(address, changes);
    changes.forEach(change -> change.getValue().written());
    changed = 0;
  }

  private void count(Bytes key, Cell cell, int sign) {
    present += cell.value() == null ? 0 : sign;
    changed += cell.isChanged() ? sign : 0;
    slots.charge(this, (long) sign * (Cell.OVERHEAD + key.data.length + cell.size()));
  }
}
