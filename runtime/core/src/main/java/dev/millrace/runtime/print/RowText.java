package dev.millrace.runtime.print;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.table.api.config.TableConfigOptions;
import org.apache.flink.table.connector.sink.DynamicTableSink.DataStructureConverter;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.Row;
import org.apache.flink.util.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Writes a row as Flink does, such as {@code +I[a, 1.5]}, but with instants in the pipeline's time
 * zone and decimals without an exponent.
 */
public record RowText(DataStructureConverter converter, ZoneId zone) implements Serializable {
  /** The pipeline's time zone, which is never the machine's. */
  public static ZoneId zoneOf(ReadableConfig settings) {
    String zone = settings.get(TableConfigOptions.LOCAL_TIME_ZONE);
    return zone.equals(TableConfigOptions.LOCAL_TIME_ZONE.defaultValue())
        ? ZoneOffset.UTC
        : ZoneId.of(zone);
  }

  /** The text of each column, or {@code null} for {@code NULL}. */
  public List<@Nullable String> cells(RowData data) {
    Row row = (Row) requireNonNull(converter.toExternal(data));
    List<@Nullable String> cells = new ArrayList<>();
    for (int index = 0; index < row.getArity(); index++) {
      StringBuilder text = new StringBuilder();
      appendValue(text, row.getField(index));
      cells.add(row.getField(index) == null ? null : text.toString());
    }
    return cells;
  }

  void append(StringBuilder text, RowData row) {
    appendValue(text, converter.toExternal(row));
  }

  private void appendValue(StringBuilder text, @Nullable Object value) {
    if (value instanceof Row row) {
      appendAll(text.append(row.getKind().shortString()), row.getArity(), row::getField);
    } else if (value instanceof Object[] array) {
      appendAll(text, array.length, index -> array[index]);
    } else if (value instanceof Map<?, ?> map) {
      appendEntries(text, map);
    } else if (value instanceof Instant instant) {
      appendInstant(text, instant);
    } else if (value instanceof BigDecimal decimal) {
      text.append(decimal.toPlainString());
    } else {
      text.append(StringUtils.arrayAwareToString(value));
    }
  }

  private void appendAll(StringBuilder text, int size, IntFunction<@Nullable Object> values) {
    text.append('[');
    for (int i = 0; i < size; i++) {
      appendValue(text.append(i == 0 ? "" : ", "), values.apply(i));
    }
    text.append(']');
  }

  private void appendEntries(StringBuilder text, Map<?, ?> map) {
    text.append('{');
    String separator = "";
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      appendValue(text.append(separator), entry.getKey());
      appendValue(text.append('='), entry.getValue());
      separator = ", ";
    }
    text.append('}');
  }

  /** Keeps the digits of {@link Instant#toString}, so that UTC looks just as it does in Flink. */
  private void appendInstant(StringBuilder text, Instant instant) {
    ZoneOffset offset = zone.getRules().getOffset(instant);
    text.append(
        instant.plusSeconds(offset.getTotalSeconds()).toString().replace("Z", offset.getId()));
  }
}
