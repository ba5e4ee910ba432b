package dev.millrace.runtime.state;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.internal.InternalKvState;
import org.jspecify.annotations.Nullable;

/** What cached values and maps share: the address of the current slot, and the way back from it. */
abstract class CachedState<K, N, V> implements InternalKvState<K, N, V> {
  final Slots<K> slots;
  private final AbstractKeyedStateBackend<K> store;
  private final InternalKvState<K, N, V> stored;
  private final int number;
  private final DataOutputSerializer out = new DataOutputSerializer(128);
  private final DataInputDeserializer in = new DataInputDeserializer();
  private @Nullable N namespace;

  CachedState(
      AbstractKeyedStateBackend<K> store,
      InternalKvState<K, N, V> stored,
      Slots<K> slots,
      int number) {
    this.store = store;
    this.stored = stored;
    this.slots = slots;
    this.number = number;
  }

  final Bytes currentAddress() {
    try {
      out.clear();
      out.writeInt(number);
      out.writeInt(store.getCurrentKeyGroupIndex());
      getKeySerializer().serialize(store.getCurrentKey(), out);
      getNamespaceSerializer().serialize(requireNonNull(namespace), out);
      return new Bytes(out.getCopyOfBuffer());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Points the stored state at the current slot. A write-back may have moved its namespace. */
  final void moveToCurrent() {
    stored.setCurrentNamespace(requireNonNull(namespace));
  }

  /** Points the stored state at any slot. */
  final void moveTo(Bytes address) throws IOException {
    in.setBuffer(address.data);
    in.skipBytesToRead(Integer.BYTES);
    int group = in.readInt();
    store.setCurrentKeyAndKeyGroup(getKeySerializer().deserialize(in), group);
    stored.setCurrentNamespace(getNamespaceSerializer().deserialize(in));
  }

  @Override
  public final void setCurrentNamespace(N next) {
    namespace = next;
  }

  @Override
  public final TypeSerializer<K> getKeySerializer() {
    return stored.getKeySerializer();
  }

  @Override
  public final TypeSerializer<N> getNamespaceSerializer() {
    return stored.getNamespaceSerializer();
  }

  @Override
  public final TypeSerializer<V> getValueSerializer() {
    return stored.getValueSerializer();
  }

  @Override
  public final byte[] getSerializedValue(
      byte[] address, TypeSerializer<K> keys, TypeSerializer<N> spaces, TypeSerializer<V> values) {
    throw new UnsupportedOperationException("the state of a table cannot be queried");
  }

  @Override
  public final StateIncrementalVisitor<K, N, V> getStateIncrementalVisitor(int most) {
    slots.writeBack();
    return stored.getStateIncrementalVisitor(most);
  }
}
