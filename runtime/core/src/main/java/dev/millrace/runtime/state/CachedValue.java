package dev.millrace.runtime.state;

import java.io.IOException;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.internal.InternalValueState;
import org.jspecify.annotations.Nullable;

/** One value for each key. Like RocksDB, it shares no object with its caller. */
final class CachedValue<K, N, V> extends CachedState<K, N, V>
    implements InternalValueState<K, N, V> {
  private final InternalValueState<K, N, V> stored;
  private final Codec<V> values;

  CachedValue(
      AbstractKeyedStateBackend<K> store,
      InternalValueState<K, N, V> stored,
      Slots<K> slots,
      int number) {
    super(store, stored, slots, number);
    this.stored = stored;
    this.values = new Codec<>(stored.getValueSerializer());
  }

  @Override
  public @Nullable V value() throws IOException {
    Bytes address = currentAddress();
    ValueSlot slot = find(address);
    if (slot != null) {
      return slot.read();
    }
    moveToCurrent();
    V value = stored.value();
    Cell cell = Cell.stored(value == null ? null : values.write(value));
    slots.charge(slots.add(new ValueSlot(address, cell)), cell.size());
    return value;
  }

  @Override
  public void update(@Nullable V value) {
    Bytes address = currentAddress();
    ValueSlot slot = find(address);
    if (slot == null) {
      slot = slots.add(new ValueSlot(address, Cell.overwritten()));
    }
    int before = slot.cell.size();
    slot.cell.set(value == null ? null : values.write(value));
    slots.charge(slot, slot.cell.size() - before);
  }

  @Override
  public void clear() {
    update(null);
  }

  @SuppressWarnings("unchecked") // An address starts with the number of its state.
  private @Nullable ValueSlot find(Bytes address) {
    return (ValueSlot) slots.find(address);
  }

  private final class ValueSlot extends Slot {
    final Cell cell;

    ValueSlot(Bytes address, Cell cell) {
      super(address);
      this.cell = cell;
    }

    @Nullable V read() {
      byte[] value = cell.value();
      return value == null ? null : values.read(value);
    }

    @Override
    boolean isChanged() {
      return cell.isChanged();
    }

    @Override
    void writeBack() throws IOException {
      moveTo(address);
      stored.update(read());
      cell.written();
    }
  }
}
