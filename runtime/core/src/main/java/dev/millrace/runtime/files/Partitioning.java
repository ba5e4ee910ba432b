package dev.millrace.runtime.files;

import java.io.Serializable;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.streaming.api.functions.sink.filesystem.BucketAssigner;
import org.apache.flink.streaming.api.functions.sink.filesystem.bucketassigners.SimpleVersionedStringSerializer;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.connector.Projection;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.data.utils.ProjectedRowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.utils.PartitionPathUtils;

/** Splits a row into the folder that its partition columns name, and the columns for the file. */
final class Partitioning implements BucketAssigner<RowData, String> {
  private static final long serialVersionUID = 1L;

  private interface Spelling extends Serializable {
    String of(Object value);
  }

  private record Key(String column, RowData.FieldGetter getter, Spelling spelling)
      implements Serializable {}

  private final Destination destination;
  private final String nullName;
  private final List<Key> keys = new ArrayList<>();
  private final int[] fileColumns;

  Partitioning(Destination destination, RowType row, String nullName) {
    this.destination = destination;
    this.nullName = nullName;
    for (String column : destination.partitionBy()) {
      if (Folder.isHidden(column)) {
        throw new ValidationException(
            "Cannot partition by '%s': readers skip a folder whose name starts with '%s'."
                .formatted(column, column.charAt(0)));
      }
      int index = row.getFieldIndex(column);
      LogicalType type = row.getTypeAt(index);
      keys.add(new Key(column, RowData.createFieldGetter(type, index), spelling(column, type)));
    }
    fileColumns =
        IntStream.range(0, row.getFieldCount())
            .filter(index -> !destination.partitionBy().contains(row.getFieldNames().get(index)))
            .toArray();
    if (fileColumns.length == 0) {
      throw new ValidationException(
          "Cannot partition by every column: none is left for the files.");
    }
  }

  /** Flink 2.2.1 would spell a date as a count of days, which not even Flink reads back. */
  private static Spelling spelling(String column, LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR,
          VARCHAR,
          BOOLEAN,
          TINYINT,
          SMALLINT,
          INTEGER,
          BIGINT,
          FLOAT,
          DOUBLE,
          DECIMAL,
          TIMESTAMP_WITHOUT_TIME_ZONE ->
          Object::toString;
      case DATE -> days -> LocalDate.ofEpochDay((Integer) days).toString();
      case TIME_WITHOUT_TIME_ZONE ->
          millis -> LocalTime.ofNanoOfDay((Integer) millis * 1_000_000L).toString();
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> time -> ((TimestampData) time).toInstant().toString();
      default ->
          throw new ValidationException(
              "Cannot partition by '%s': a value of type %s makes no folder name."
                  .formatted(column, type.asSummaryString()));
    };
  }

  /** What the name of every folder for this column starts with. */
  static String folderPrefix(String column) {
    String folder =
        PartitionPathUtils.generatePartitionPath(new LinkedHashMap<>(Map.of(column, "x")));
    return folder.substring(0, folder.indexOf('=') + 1);
  }

  DataType fileType(DataType row) {
    return Projection.of(fileColumns).project(row);
  }

  /** A reusable view that leaves out the partition columns. */
  UnaryOperator<RowData> fileRows() {
    return keys.isEmpty()
        ? UnaryOperator.identity()
        : ProjectedRowData.from(fileColumns)::replaceRow;
  }

  /** Such as {@code day=2024-03-10/region=EU/}, or empty without partitions. */
  String folderOf(RowData row) {
    if (keys.isEmpty()) {
      return "";
    }
    LinkedHashMap<String, String> values = new LinkedHashMap<>();
    for (Key key : keys) {
      Object value = key.getter().getFieldOrNull(row);
      String text = value == null ? nullName : key.spelling().of(value);
      if (value != null && (text.isEmpty() || text.equals(nullName))) {
        throw destination.refusal(
            "the partition column '%s' has the value '%s', which readers would take for NULL. Give it another value, or say NULLIF(%s, '%s')"
                .formatted(key.column(), text, key.column(), text));
      }
      values.put(key.column(), text);
    }
    return PartitionPathUtils.generatePartitionPath(values);
  }

  @Override
  public String getBucketId(RowData row, BucketAssigner.Context context) {
    return folderOf(row);
  }

  @Override
  public SimpleVersionedSerializer<String> getSerializer() {
    return SimpleVersionedStringSerializer.INSTANCE;
  }
}
