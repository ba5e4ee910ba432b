package dev.millrace.benchmarks.job;

import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.sink2.SinkWriter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Folds one task's changes into a {@link Digest}, and prints that when the input ends. */
final class DigestWriter implements SinkWriter<RowData> {
  private static final long ODD = 0x9E3779B97F4A7C15L;

  private final Cell[] cells;
  private final int key;
  private final Map<Long, Long> lastOfKeys = new HashMap<>();
  private long rows;
  private long sum;

  private interface Cell extends ToLongFunction<RowData> {}

  /** Takes the index of the column that rows replace each other by, or -1. */
  DigestWriter(RowType type, int key) {
    this.cells =
        IntStream.range(0, type.getFieldCount())
            .mapToObj(index -> cell(type.getTypeAt(index), index))
            .toArray(Cell[]::new);
    this.key = key;
  }

  @Override
  public void write(RowData row, @Nullable Context context) {
    long hash = hash(row);
    boolean adds = row.getRowKind() == RowKind.INSERT || row.getRowKind() == RowKind.UPDATE_AFTER;
    if (key < 0) {
      rows += adds ? 1 : -1;
      sum += adds ? hash : -hash;
    } else if (adds) {
      lastOfKeys.put(cells[key].applyAsLong(row), hash);
    } else {
      lastOfKeys.remove(cells[key].applyAsLong(row), hash);
    }
  }

  Digest digest() {
    return lastOfKeys.values().stream()
        .map(hash -> new Digest(1, hash))
        .reduce(new Digest(rows, sum), Digest::plus);
  }

  @Override
  public void flush(boolean endOfInput) {
    if (endOfInput) {
      System.out.println(digest().line());
    }
  }

  @Override
  public void close() {}

  private long hash(RowData row) {
    long hash = 1;
    for (int index = 0; index < cells.length; index++) {
      hash = (hash ^ (row.isNullAt(index) ? ODD : cells[index].applyAsLong(row))) * ODD;
      hash ^= hash >>> 29;
    }
    return hash;
  }

  /** A number's hash does not depend on its type's width, which Millrace may have grown. */
  private static Cell cell(LogicalType type, int index) {
    return switch (type.getTypeRoot()) {
      case BOOLEAN -> row -> row.getBoolean(index) ? 1 : 0;
      case INTEGER, DATE -> row -> row.getInt(index);
      case BIGINT -> row -> row.getLong(index);
      case CHAR, VARCHAR -> row -> row.getString(index).hashCode();
      // The last digits of a sum of doubles depend on the order of its terms.
      case DOUBLE -> row -> Float.floatToIntBits((float) row.getDouble(index));
      case DECIMAL -> {
        int precision = LogicalTypeChecks.getPrecision(type);
        int scale = LogicalTypeChecks.getScale(type);
        yield row ->
            Double.doubleToLongBits(
                row.getDecimal(index, precision, scale).toBigDecimal().doubleValue());
      }
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE -> {
        int precision = LogicalTypeChecks.getPrecision(type);
        yield row -> row.getTimestamp(index, precision).getMillisecond();
      }
      default -> throw new IllegalArgumentException("A digest cannot hold a " + type);
    };
  }
}
