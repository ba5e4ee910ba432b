package dev.millrace.runtime.state;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.typeutils.base.MapSerializer;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.internal.InternalMapState;
import org.apache.flink.util.FlinkRuntimeException;
import org.jspecify.annotations.Nullable;

/**
 * A map for each key. A small one is cached whole, so that reading all of it, or missing a key in
 * it, costs RocksDB nothing. Of a large one, only the entries that were used are cached.
 */
final class CachedMap<K, N, E, V> extends CachedState<K, N, Map<E, V>>
    implements InternalMapState<K, N, E, V> {
  /** Copying this many cached entries takes less than the first page of them from RocksDB. */
  private static final int MOST_WALKED = 1024;

  /** Flink reads this many entries at a time, however few are wanted. */
  private static final int PAGE = 128;

  /** Looking for all of a map costs about as much as looking for this many of its keys. */
  private static final int MISSES_BEFORE_LOADING = 2;

  /** After loading a map in vain, this many others are taken to be large too. */
  private static final int LOADS_SKIPPED = 64;

  /** Fewer writes do not repay the setting up of a batch. */
  private static final int SMALLEST_BATCH = 4;

  /** A map may hold {@code null}. This is told from any other value by its identity. */
  private static final byte[] NULL = {};

  private final InternalMapState<K, N, E, V> stored;
  private final Codec<E> keys;
  private final Codec<V> values;
  private final MapSlot.Writer writer = this::store;
  private int loadsToSkip;

  CachedMap(
      AbstractKeyedStateBackend<K> store,
      InternalMapState<K, N, E, V> stored,
      Slots<K> slots,
      int number) {
    super(store, stored, slots, number);
    MapSerializer<E, V> serializer = (MapSerializer<E, V>) stored.getValueSerializer();
    this.stored = stored;
    this.keys = new Codec<>(serializer.getKeySerializer());
    this.values = new Codec<>(serializer.getValueSerializer());
  }

  @Override
  public @Nullable V get(E key) throws Exception {
    MapSlot slot = slotAt(currentAddress());
    Bytes bytes = keyOf(key);
    Cell cell = cached(slot, bytes);
    if (cell != null) {
      return read(cell.value());
    }
    moveToCurrent();
    V value = stored.get(key);
    if (value != null) {
      slot.found(bytes, write(value));
    }
    return value;
  }

  @Override
  public boolean contains(E key) throws Exception {
    Cell cell = cached(slotAt(currentAddress()), keyOf(key));
    if (cell != null) {
      return cell.value() != null;
    }
    moveToCurrent();
    return stored.contains(key);
  }

  @Override
  public void put(E key, @Nullable V value) {
    slotAt(currentAddress()).set(keyOf(key), write(value));
  }

  @Override
  public void putAll(@Nullable Map<E, V> entries) {
    if (entries != null) {
      entries.forEach(this::put);
    }
  }

  @Override
  public void remove(E key) {
    slotAt(currentAddress()).set(keyOf(key), null);
  }

  @Override
  public void clear() {
    MapSlot slot = slotAt(currentAddress());
    if (slot.isWhole) {
      slot.copy().forEach(entry -> slot.set(entry.getKey(), null));
    } else {
      moveToCurrent();
      stored.clear();
      slot.forget();
      slot.isWhole = true;
    }
  }

  @Override
  public boolean isEmpty() throws Exception {
    MapSlot slot = slotAt(currentAddress());
    if (slot.hasValues() || slot.isWhole) {
      return !slot.hasValues();
    }
    leaveToStore(slot);
    slot.isWhole = stored.isEmpty();
    return slot.isWhole;
  }

  @Override
  public Iterable<Map.Entry<E, V>> entries() {
    return this::iterator;
  }

  @Override
  public Iterable<E> keys() {
    return () -> MapWalk.showing(iterator(), Map.Entry::getKey);
  }

  @Override
  public Iterable<V> values() {
    return () -> MapWalk.showing(iterator(), Map.Entry::getValue);
  }

  @Override
  public Iterator<Map.Entry<E, V>> iterator() {
    MapSlot slot = slotAt(currentAddress());
    MapWalk.Editor<E, V> editor =
        (key, value, stays) -> slotAt(slot.address).set(keyOf(key), stays ? write(value) : null);
    try {
      if (!slot.isWhole && !slot.isLarge) {
        load(slot, MOST_WALKED);
      }
      if (slot.isWhole && slot.size() <= MOST_WALKED) {
        return new MapWalk<>(
            slot.copy().iterator(),
            entry -> keys.read(entry.getKey().data),
            entry -> read(entry.getValue()),
            editor);
      }
      slot.isLarge = true;
      leaveToStore(slot);
      return new MapWalk<>(stored.iterator(), Map.Entry::getKey, Map.Entry::getValue, editor);
    } catch (Exception e) {
      throw new FlinkRuntimeException("cannot read state from RocksDB", e);
    }
  }

  /** The cell of a key, or none if only RocksDB knows. */
  private @Nullable Cell cached(MapSlot slot, Bytes key) throws Exception {
    Cell cell = slot.cell(key);
    if (cell == null && !slot.isWhole && !slot.isLarge && ++slot.misses == MISSES_BEFORE_LOADING) {
      if (loadsToSkip > 0) {
        loadsToSkip--;
      } else {
        load(slot, PAGE - 1);
        loadsToSkip = slot.isWhole ? 0 : LOADS_SKIPPED;
        cell = slot.cell(key);
      }
    }
    return cell == null && slot.isWhole ? Cell.stored(null) : cell;
  }

  /** Makes the current slot whole, if that takes no more than this many entries. */
  private void load(MapSlot slot, int most) throws Exception {
    moveToCurrent();
    Iterator<Map.Entry<E, V>> entries = stored.iterator();
    for (int count = 0; count < most && slots.hasRoomFor(slot) && entries.hasNext(); count++) {
      Map.Entry<E, V> entry = entries.next();
      slot.found(keyOf(entry.getKey()), write(entry.getValue()));
    }
    slot.isWhole = !entries.hasNext();
  }

  /** Empties the current slot into RocksDB, and points the stored state at it. */
  private void leaveToStore(MapSlot slot) {
    slots.writeBack(List.of(slot));
    slot.forget();
    moveToCurrent();
  }

  private void store(Bytes address, List<Map.Entry<Bytes, Cell>> changes) throws Exception {
    moveTo(address);
    List<Map.Entry<E, V>> batch = new ArrayList<>(changes.size());
    for (Map.Entry<Bytes, Cell> change : changes) {
      E key = keys.read(change.getKey().data);
      byte[] value = change.getValue().value();
      if (value == null) {
        stored.remove(key);
      } else if (changes.size() < SMALLEST_BATCH) {
        stored.put(key, read(value));
      } else {
        batch.add(new AbstractMap.SimpleEntry<>(key, read(value)));
      }
    }
    if (!batch.isEmpty()) {
      stored.putAll(new ListedMap<>(batch));
    }
  }

  private MapSlot slotAt(Bytes address) {
    MapSlot slot = (MapSlot) slots.find(address);
    return slot != null ? slot : slots.add(new MapSlot(address, slots, writer));
  }

  private Bytes keyOf(E key) {
    return new Bytes(keys.write(key));
  }

  private byte[] write(@Nullable V value) {
    return value == null ? NULL : values.write(value);
  }

  private @Nullable V read(byte @Nullable [] value) {
    return value == null || value == NULL ? null : values.read(value);
  }
}
