package dev.millrace.runtime.state;

import java.io.IOException;
import java.util.List;
import java.util.concurrent.RunnableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.flink.api.common.state.State;
import org.apache.flink.api.common.state.StateDescriptor;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.java.tuple.Tuple2;
import org.apache.flink.runtime.checkpoint.CheckpointOptions;
import org.apache.flink.runtime.checkpoint.SnapshotType;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.CheckpointStreamFactory;
import org.apache.flink.runtime.state.KeyGroupedInternalPriorityQueue;
import org.apache.flink.runtime.state.Keyed;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.PriorityComparable;
import org.apache.flink.runtime.state.SavepointResources;
import org.apache.flink.runtime.state.SnapshotResult;
import org.apache.flink.runtime.state.StateSnapshotTransformer.StateSnapshotTransformFactory;
import org.apache.flink.runtime.state.heap.HeapPriorityQueueElement;
import org.apache.flink.runtime.state.internal.InternalMapState;
import org.apache.flink.runtime.state.internal.InternalValueState;

/**
 * The keyed state of one operator's task, with its values and maps cached. Lists and timers go
 * straight to RocksDB, and whatever looks at all of the state finds the changes written back.
 */
final class CachingBackend<K> extends AbstractKeyedStateBackend<K> {
  /** More gains little, and gives the garbage collector more to copy. */
  private static final long MOST_BYTES = 8 << 20;

  /** The backends of a job in one process share its allowance evenly. */
  private static final AtomicInteger OPEN = new AtomicInteger();

  private final AbstractKeyedStateBackend<K> store;
  private final Slots<K> slots;
  private int states;
  private boolean isDisposed;

  /** It shares the current key, and the list of states, with the store. */
  CachingBackend(AbstractKeyedStateBackend<K> store, long allowance) {
    super(store);
    OPEN.incrementAndGet();
    this.store = store;
    this.slots = new Slots<>(store, () -> Math.min(MOST_BYTES, allowance / OPEN.get()));
  }

  @Override
  // The signature is Flink's. A cached state has the interface of the one that it stands for.
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <N, SV, SEV, S extends State, IS extends S> IS createOrUpdateInternalState(
      TypeSerializer<N> namespaces,
      StateDescriptor<S, SV> descriptor,
      StateSnapshotTransformFactory<SEV> transforms)
      throws Exception {
    IS stored = store.createOrUpdateInternalState(namespaces, descriptor, transforms);
    if (descriptor.getDefaultValue() != null) {
      return stored;
    }
    return switch (descriptor.getType()) {
      case VALUE ->
          (IS) new CachedValue<>(store, (InternalValueState<K, N, SV>) stored, slots, states++);
      case MAP ->
          (IS) new CachedMap<>(store, (InternalMapState<K, N, ?, ?>) stored, slots, states++);
      default -> stored;
    };
  }

  /** Flink's changelog makes a state twice while it restores it, and only the second is cached. */
  @Override
  @SuppressWarnings("TypeParameterUnusedInFormals") // The signature is Flink's.
  public <N, SV, SEV, S extends State, IS extends S> IS createOrUpdateInternalState(
      TypeSerializer<N> namespaces,
      StateDescriptor<S, SV> descriptor,
      StateSnapshotTransformFactory<SEV> transforms,
      boolean isProvisional)
      throws Exception {
    return isProvisional
        ? store.createOrUpdateInternalState(namespaces, descriptor, transforms, true)
        : createOrUpdateInternalState(namespaces, descriptor, transforms);
  }

  @Override
  public <T extends HeapPriorityQueueElement & PriorityComparable<? super T> & Keyed<?>>
      KeyGroupedInternalPriorityQueue<T> create(String name, TypeSerializer<T> elements) {
    return store.create(name, elements);
  }

  @Override
  public <T extends HeapPriorityQueueElement & PriorityComparable<? super T> & Keyed<?>>
      KeyGroupedInternalPriorityQueue<T> create(
          String name, TypeSerializer<T> elements, boolean isProvisional) {
    return store.create(name, elements, isProvisional);
  }

  @Override
  public void setCurrentKey(K key) {
    store.setCurrentKey(key);
  }

  @Override
  public void setCurrentKeyAndKeyGroup(K key, int group) {
    store.setCurrentKeyAndKeyGroup(key, group);
  }

  @Override
  public <N> Stream<K> getKeys(String state, N namespace) {
    return upToDate().getKeys(state, namespace);
  }

  @Override
  public <N> Stream<K> getKeys(List<String> names, N namespace) {
    return upToDate().getKeys(names, namespace);
  }

  @Override
  public <N> Stream<Tuple2<K, N>> getKeysAndNamespaces(String state) {
    return upToDate().getKeysAndNamespaces(state);
  }

  @Override
  public int numKeyValueStateEntries() {
    return upToDate().numKeyValueStateEntries();
  }

  @Override
  public RunnableFuture<SnapshotResult<KeyedStateHandle>> snapshot(
      long checkpoint, long time, CheckpointStreamFactory streams, CheckpointOptions options)
      throws Exception {
    return upToDate().snapshot(checkpoint, time, streams, options);
  }

  @Override
  public SavepointResources<K> savepoint() throws Exception {
    return upToDate().savepoint();
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) throws Exception {
    store.notifyCheckpointComplete(checkpoint);
  }

  @Override
  public void notifyCheckpointAborted(long checkpoint) throws Exception {
    store.notifyCheckpointAborted(checkpoint);
  }

  @Override
  public void notifyCheckpointSubsumed(long checkpoint) throws Exception {
    store.notifyCheckpointSubsumed(checkpoint);
  }

  @Override
  public boolean requiresLegacySynchronousTimerSnapshots(SnapshotType type) {
    return store.requiresLegacySynchronousTimerSnapshots(type);
  }

  @Override
  public boolean isSafeToReuseKVState() {
    return store.isSafeToReuseKVState();
  }

  @Override
  public String getBackendTypeIdentifier() {
    return store.getBackendTypeIdentifier();
  }

  @Override
  public void close() throws IOException {
    store.close();
  }

  @Override
  public void dispose() {
    if (!isDisposed) {
      isDisposed = true;
      OPEN.decrementAndGet();
    }
    store.dispose();
  }

  private AbstractKeyedStateBackend<K> upToDate() {
    slots.writeBack();
    return store;
  }
}
