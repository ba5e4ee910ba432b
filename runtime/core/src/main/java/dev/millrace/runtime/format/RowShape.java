package dev.millrace.runtime.format;

import dev.millrace.runtime.format.value.ArrayValues;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** The columns that a source declares, and where those that the plan reads go in its rows. */
public final class RowShape implements Serializable {
  /** The slot of a column that is not converted. */
  public static final int UNREAD = -1;

  private static final long serialVersionUID = 1L;

  private final List<DataColumn> columns = new ArrayList<>();
  private final Map<String, Integer> badRowSlots = new HashMap<>();
  private final int arity;
  private final int slots;

  /** A column that is in the data, and its place in the row being filled. */
  public record DataColumn(String name, LogicalType type, int slot) implements Serializable {
    public boolean isRead() {
      return slot != UNREAD;
    }
  }

  /**
   * Places the columns.
   *
   * @param projection for each field of the result, its index in {@code physical}
   * @param appended how many fields the connector adds after those
   */
  public RowShape(RowType physical, int[] projection, int appended) {
    List<Integer> projected = Arrays.stream(projection).boxed().toList();
    // Which rows are rejected must not depend on the columns that the views happen to use.
    boolean checksAll = physical.getFieldNames().contains(BadRowColumns.PROBLEM);
    this.arity = projection.length + appended;
    int spare = arity;
    for (int i = 0; i < physical.getFieldCount(); i++) {
      RowType.RowField field = physical.getFields().get(i);
      int slot = projected.indexOf(i);
      if (BadRowColumns.ALL.contains(field.getName())) {
        badRowSlots.put(field.getName(), slot);
      } else {
        slot = slot == UNREAD && checksAll ? spare++ : slot;
        columns.add(new DataColumn(field.getName(), field.getType(), slot));
      }
    }
    this.slots = spare;
  }

  public List<DataColumn> columns() {
    return Collections.unmodifiableList(columns);
  }

  /** The number of fields in a row of the result. */
  public int arity() {
    return arity;
  }

  /** The arity, plus the columns that are converted only to check them. */
  int slots() {
    return slots;
  }

  boolean rejects() {
    return badRowSlots.containsKey(BadRowColumns.PROBLEM);
  }

  int slotOf(String badRowColumn) {
    return badRowSlots.getOrDefault(badRowColumn, UNREAD);
  }

  /** What a bad row holds in a column. Flink's generated code does not expect null in NOT NULL. */
  static @Nullable Object placeholder(LogicalType type) {
    if (type.isNullable()) {
      return null;
    }
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> StringData.fromString("");
      case BOOLEAN -> false;
      case BINARY, VARBINARY -> new byte[0];
      case DECIMAL ->
          DecimalData.zero(LogicalTypeChecks.getPrecision(type), LogicalTypeChecks.getScale(type));
      case TINYINT -> (byte) 0;
      case SMALLINT -> (short) 0;
      case INTEGER, DATE, TIME_WITHOUT_TIME_ZONE, INTERVAL_YEAR_MONTH -> 0;
      case BIGINT, INTERVAL_DAY_TIME -> 0L;
      case FLOAT -> 0f;
      case DOUBLE -> 0d;
      case TIMESTAMP_WITHOUT_TIME_ZONE, TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          TimestampData.fromEpochMillis(0);
      case ARRAY -> new ArrayValues(type.getChildren().get(0)).of(List.of());
      case MAP, MULTISET -> new GenericMapData(Map.of());
      case VARIANT -> Variant.newBuilder().ofNull();
      default ->
          GenericRowData.of(type.getChildren().stream().map(RowShape::placeholder).toArray());
    };
  }
}
