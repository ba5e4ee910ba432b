package dev.millrace.testkit.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.functions.util.ListCollector;
import org.apache.flink.api.common.serialization.DeserializationSchema;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.util.SimpleUserCodeClassLoader;
import org.apache.flink.util.UserCodeClassLoader;
import org.jspecify.annotations.Nullable;

/**
 * Makes the rows of a table from what a test gives.
 *
 * @param decoder the source's own format, if the test gives lines of text
 */
record GivenRows(String relation, RowType type, @Nullable DeserializationSchema<RowData> decoder)
    implements Serializable {

  /** Prepares the format, and finds the events. */
  Feed open(MetricGroup task) throws Exception {
    if (decoder != null) {
      decoder.open(new Opening(task));
    }
    return Exchange.of(task).feed(relation);
  }

  List<GenericRowData> of(Event.Arrival arrival) {
    if (arrival.record() == null) {
      return List.of(completed(new GenericRowData(arrival.kind(), 0), arrival));
    }
    List<RowData> decoded = new ArrayList<>();
    try {
      requireNonNull(decoder)
          .deserialize(arrival.record().getBytes(UTF_8), new ListCollector<>(decoded));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return decoded.stream().map(row -> completed(row, arrival)).toList();
  }

  /** The row, with the arrival's values where it has none. */
  private GenericRowData completed(RowData known, Event.Arrival arrival) {
    GenericRowData row = new GenericRowData(known.getRowKind(), type.getFieldCount());
    for (int index = 0; index < row.getArity(); index++) {
      RowType.RowField field = type.getFields().get(index);
      row.setField(
          index,
          index < known.getArity() && !known.isNullAt(index)
              ? RowData.createFieldGetter(field.getType(), index).getFieldOrNull(known)
              : arrival.values().get(field.getName()));
    }
    return row;
  }

  private record Opening(MetricGroup task) implements DeserializationSchema.InitializationContext {
    @Override
    public MetricGroup getMetricGroup() {
      return task;
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
      return SimpleUserCodeClassLoader.create(Thread.currentThread().getContextClassLoader());
    }
  }
}
