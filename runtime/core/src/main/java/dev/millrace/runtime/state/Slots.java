package dev.millrace.runtime.state;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/** The cache of one operator's task. When it is full, the slots used longest ago leave together. */
final class Slots<K> {
  /** Evicting a quarter at a time makes batches that are worth sorting. */
  private static final double KEPT_SHARE = 0.75;

  private final AbstractKeyedStateBackend<K> store;
  private final LongSupplier capacity;
  private final Map<Bytes, Slot> byAge = new LinkedHashMap<>(16, 0.75f, true);
  private long weight;

  Slots(AbstractKeyedStateBackend<K> store, LongSupplier capacity) {
    this.store = store;
    this.capacity = capacity;
  }

  /** Only this evicts, so a slot is good until the next call. */
  @Nullable Slot find(Bytes address) {
    long limit = capacity.getAsLong();
    if (weight > limit) {
      shrinkTo((long) (limit * KEPT_SHARE));
    }
    return byAge.get(address);
  }

  <S extends Slot> S add(S slot) {
    byAge.put(slot.address, slot);
    charge(slot, 2L * Cell.OVERHEAD + slot.address.data.length);
    return slot;
  }

  void charge(Slot slot, long bytes) {
    slot.weight += bytes;
    weight += bytes;
  }

  /** Whether a slot may be filled further without being asked to. */
  boolean hasRoomFor(Slot slot) {
    return slot.weight < capacity.getAsLong() * (1 - KEPT_SHARE);
  }

  /** Brings RocksDB up to date, and keeps everything. */
  void writeBack() {
    writeBack(byAge.values());
  }

  /** In the order of RocksDB's keys, in which its memory table takes them fastest. */
  void writeBack(Collection<? extends Slot> slots) {
    List<Slot> changed = new ArrayList<>(slots);
    changed.removeIf(slot -> !slot.isChanged());
    if (changed.isEmpty()) {
      return;
    }
    changed.sort(Comparator.comparing(slot -> slot.address));
    K key = store.getCurrentKey();
    int group = store.getCurrentKeyGroupIndex();
    try {
      for (Slot slot : changed) {
        slot.writeBack();
      }
    } catch (Exception e) {
      throw new FlinkRuntimeException("cannot write state to RocksDB", e);
    } finally {
      store.setCurrentKeyAndKeyGroup(key, group);
    }
  }

  private void shrinkTo(long limit) {
    List<Slot> leaving = new ArrayList<>();
    for (Iterator<Slot> oldest = byAge.values().iterator(); weight > limit; oldest.remove()) {
      Slot slot = oldest.next();
      leaving.add(slot);
      weight -= slot.weight;
    }
    writeBack(leaving);
  }
}
