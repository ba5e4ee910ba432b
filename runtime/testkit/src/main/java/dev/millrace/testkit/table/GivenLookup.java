package dev.millrace.testkit.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.functions.FunctionContext;
import org.apache.flink.table.functions.LookupFunction;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Looks rows up in the table that the steps so far have made. Flink needs it public. */
public final class GivenLookup extends LookupFunction {
  private static final long serialVersionUID = 1L;

  private final GivenRows rows;
  private final int[] primaryKey;
  private final int[] by;
  private transient @Nullable Feed feed;
  private transient @Nullable Contents<GenericRowData> contents;
  private transient @Nullable Map<RowData, List<RowData>> index;
  private transient int position;

  GivenLookup(GivenRows rows, int[] primaryKey, int[] by) {
    this.rows = rows;
    this.primaryKey = primaryKey;
    this.by = by;
  }

  @Override
  public void open(FunctionContext context) throws Exception {
    feed = rows.open(context.getMetricGroup());
    boolean isKeyed = primaryKey.length > 0;
    contents = new Contents<>(row -> isKeyed ? project(row, primaryKey) : row, isKeyed);
    index = Map.of();
  }

  @Override
  public Collection<RowData> lookup(RowData key) {
    Contents<GenericRowData> table = requireNonNull(contents);
    List<Event> fresh = requireNonNull(feed).from(position);
    position += fresh.size();
    for (Event event : fresh) {
      if (event instanceof Event.Arrival arrival) {
        for (GenericRowData row : rows.of(arrival)) {
          RowKind kind = row.getRowKind();
          row.setRowKind(RowKind.INSERT);
          table.apply(kind, row);
        }
      }
    }
    if (!fresh.isEmpty()) {
      index =
          table.rows().stream()
              .collect(
                  groupingBy(
                      row -> project(row, by),
                      Collectors.mapping(row -> row, Collectors.toList())));
    }
    return IntStream.range(0, by.length).anyMatch(key::isNullAt)
        ? List.of()
        : requireNonNull(index).getOrDefault(key, List.of());
  }

  private static RowData project(GenericRowData row, int[] fields) {
    return GenericRowData.of(IntStream.of(fields).mapToObj(row::getField).toArray());
  }
}
