package dev.millrace.runtime.plan;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.core.memory.MemorySegmentFactory;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.transformations.OneInputTransformation;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.binary.BinaryRowData;
import org.apache.flink.table.data.utils.JoinedRowData;
import org.apache.flink.table.runtime.context.ExecutionContextImpl;
import org.apache.flink.table.runtime.generated.GeneratedProjection;
import org.apache.flink.table.runtime.generated.Projection;
import org.apache.flink.table.runtime.keyselector.BinaryRowDataKeySelector;
import org.apache.flink.table.runtime.operators.aggregate.MiniBatchLocalGroupAggFunction;
import org.apache.flink.table.runtime.operators.bundle.MapBundleOperator;
import org.jspecify.annotations.Nullable;

/**
 * The first phase of an aggregate, with Flink's own totals in a table that takes one probe for each
 * row. Flink's operator copies every row's key, and hashes and looks for it twice. It also counts
 * rows, where it is the keys that take memory.
 */
final class FirstPhase extends AbstractStreamOperator<RowData>
    implements OneInputStreamOperator<RowData, RowData> {
  private static final long serialVersionUID = 1L;
  private static final int FIRST_KEYS = 1 << 6;
  private static final int MOST_KEYS = 1 << 15;

  /** A total of distinct values grows with its rows. */
  private static final int MOST_ROWS = 200_000;

  private final MiniBatchLocalGroupAggFunction totalling;
  private final GeneratedProjection keying;
  private final int keyColumns;
  private transient @Nullable Projection<RowData, BinaryRowData> keyOf;

  /** At most half full. A place holds the number of its group, counted from 1. */
  private transient int[] places = {};

  private transient int[] hashes = {};
  private transient byte[][] keys = {};
  private transient RowData[] totals = {};
  private int groups;
  private int rows;

  private FirstPhase(MiniBatchLocalGroupAggFunction totalling, BinaryRowDataKeySelector selector)
      throws IllegalAccessException {
    this.totalling = totalling;
    this.keying = (GeneratedProjection) FieldUtils.readField(selector, "generatedProjection", true);
    this.keyColumns = selector.getProducedType().toRowSize();
  }

  /** An aggregate without keys keeps Flink's operator. */
  static void install(OneInputTransformation<?, ?> step, Object operator)
      throws IllegalAccessException {
    if (operator instanceof MapBundleOperator
        && FieldUtils.readField(operator, "function", true)
            instanceof MiniBatchLocalGroupAggFunction totalling
        && FieldUtils.readField(operator, "keySelector", true)
            instanceof BinaryRowDataKeySelector selector) {
      FieldUtils.writeField(
          step,
          "operatorFactory",
          SimpleOperatorFactory.of(new FirstPhase(totalling, selector)),
          true);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // Flink's key selector makes the same of it.
  public void open() throws Exception {
    super.open();
    totalling.open(new ExecutionContextImpl(this, getRuntimeContext()));
    keyOf = keying.newInstance(getUserCodeClassloader());
    hashes = new int[0];
    keys = new byte[0][];
    totals = new RowData[0];
    grow();
  }

  @Override
  public void processElement(StreamRecord<RowData> row) throws Exception {
    if (groups == keys.length) {
      grow();
    }
    int group = groupOf(requireNonNull(keyOf).apply(row.getValue()));
    totals[group] = totalling.addInput(totals[group], row.getValue());
    if (++rows == MOST_ROWS || groups == MOST_KEYS) {
      emit();
    }
  }

  @Override
  public void processWatermark(Watermark watermark) throws Exception {
    emit();
    super.processWatermark(watermark);
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpoint) {
    emit();
  }

  @Override
  public void finish() {
    emit();
  }

  @Override
  public void close() throws Exception {
    super.close();
    totalling.close();
  }

  /** A projection writes its row from the start of one array. */
  private int groupOf(BinaryRowData key) {
    byte[] bytes = key.getSegments()[0].getArray();
    int length = key.getSizeInBytes();
    int hash = key.hashCode();
    for (int probe = hash; ; probe++) {
      int place = probe & (places.length - 1);
      int group = places[place] - 1;
      if (group < 0) {
        hashes[groups] = hash;
        keys[groups] = Arrays.copyOf(bytes, length);
        places[place] = ++groups;
        return groups - 1;
      }
      if (hashes[group] == hash
          && Arrays.equals(keys[group], 0, keys[group].length, bytes, 0, length)) {
        return group;
      }
    }
  }

  private void grow() {
    int size = Math.max(FIRST_KEYS, 2 * keys.length);
    hashes = Arrays.copyOf(hashes, size);
    keys = Arrays.copyOf(keys, size);
    totals = Arrays.copyOf(totals, size);
    places = new int[2 * size];
    for (int group = 0; group < groups; group++) {
      int probe = hashes[group];
      while (places[probe & (places.length - 1)] != 0) {
        probe++;
      }
      places[probe & (places.length - 1)] = group + 1;
    }
  }

  private void emit() {
    if (groups == 0) {
      return;
    }
    for (int group = 0; group < groups; group++) {
      BinaryRowData key = new BinaryRowData(keyColumns);
      key.pointTo(MemorySegmentFactory.wrap(keys[group]), 0, keys[group].length);
      output.collect(new StreamRecord<>(new JoinedRowData(key, totals[group])));
    }
    Arrays.fill(places, 0);
    Arrays.fill(keys, 0, groups, null);
    Arrays.fill(totals, 0, groups, null);
    groups = 0;
    rows = 0;
  }
}
