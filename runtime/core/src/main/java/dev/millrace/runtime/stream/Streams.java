package dev.millrace.runtime.stream;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.Column;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.RelationType;
import org.apache.flink.api.common.functions.MapFunction;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.PojoTypeInfo;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentInternal;
import org.apache.flink.table.catalog.DataTypeFactory;
import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.utils.TypeInfoDataTypeConverter;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/**
 * Feeds a generated relation from a {@link DataStream}, and reads one back as a stream.
 *
 * <p>A stream may hold the generated class, or any record, plain class or {@link Row} with a field
 * for each column. A field has the column's name, in any letter case and with or without
 * separators, so {@code unitPrice} feeds {@code unit price}. Other fields are ignored.
 */
public final class Streams {
  private static final int EVENT_TIME_PRECISION = 3;

  private Streams() {}

  /**
   * A relation with a row for each element.
   *
   * @throws IllegalArgumentException if a column has no field, or one of another type
   */
  public static <T> Relation<T> feed(
      RelationType<T> type, StreamTableEnvironment tables, DataStream<?> rows) {
    return feed(type, tables, rows, rows.getType(), ChangelogMode.insertOnly(), null);
  }

  /**
   * A relation with the stream's watermarks, so that it can be windowed.
   *
   * @param eventTime the column that takes each element's timestamp, and needs no field
   */
  public static <T> Relation<T> feed(
      RelationType<T> type,
      StreamTableEnvironment tables,
      DataStream<?> rows,
      Column<?> eventTime) {
    return feed(type, tables, rows, rows.getType(), ChangelogMode.insertOnly(), eventTime);
  }

  private static <T, E> Relation<T> feed(
      RelationType<T> type,
      StreamTableEnvironment tables,
      DataStream<E> elements,
      TypeInformation<?> rowType,
      ChangelogMode changes,
      @Nullable Column<?> eventTime) {
    RowType columns = columnsOf(type);
    Conversion conversion =
        new Intake(type.name(), columns, shapeOf(type))
            .rowFrom(shapeOf(rowType, tables), eventTime == null ? null : eventTime.name());
    DataStream<Row> rows =
        elements
            .process(
                new Feeding<E>(
                    type.name(), conversion, eventTime == null ? null : find(eventTime, type)),
                ExternalTypeInfo.<Row>of(DataTypes.of(columns)))
            .name("feed " + type.name())
            .setParallelism(elements.getParallelism());
    Schema.Builder schema = Schema.newBuilder();
    if (eventTime != null) {
      schema.watermark(eventTime.name(), "SOURCE_WATERMARK()");
    }
    return Relation.of(type, tables.fromChangelogStream(rows, schema.build(), changes));
  }

  /** A relation that follows these changes. Each update must come with its old row. */
  public static <T> Relation<T> feedChanges(
      RelationType<T> type,
      StreamTableEnvironment tables,
      DataStream<? extends Change<?>> changes) {
    return feed(type, tables, changes, rowTypeIn(changes), ChangelogMode.all(), null);
  }

  /** A relation that follows these changes, with the stream's timestamps and watermarks. */
  public static <T> Relation<T> feedChanges(
      RelationType<T> type,
      StreamTableEnvironment tables,
      DataStream<? extends Change<?>> changes,
      Column<?> eventTime) {
    return feed(type, tables, changes, rowTypeIn(changes), ChangelogMode.all(), eventTime);
  }

  /**
   * The rows of a relation that only grows.
   *
   * @throws IllegalArgumentException if its rows can change
   */
  public static <T> DataStream<T> rows(Relation<T> relation) {
    RelationType<T> type = relation.type();
    Conversion conversion = RowClasses.fromFlink(columnsOf(type), shapeOf(type));
    Class<T> rowClass = type.rowClass();
    try {
      return convert(
          tablesOf(relation)
              .toChangelogStream(relation.table(), schemaOf(type), ChangelogMode.insertOnly()),
          row -> rowClass.cast(conversion.apply(row)),
          typeOf(type),
          type);
    } catch (TableException e) {
      if (String.valueOf(e.getMessage()).contains("doesn't support consuming")) {
        throw new IllegalArgumentException(
            "the rows of " + type.name() + " can change; read it with Streams.changes", e);
      }
      throw e;
    }
  }

  /** Every change to a relation, in order for each key. */
  public static <T> DataStream<Change<T>> changes(Relation<T> relation) {
    RelationType<T> type = relation.type();
    Conversion conversion = RowClasses.fromFlink(columnsOf(type), shapeOf(type));
    Class<T> rowClass = type.rowClass();
    return convert(
        tablesOf(relation).toChangelogStream(relation.table(), schemaOf(type), ChangelogMode.all()),
        row -> new Change<>(row.getKind(), rowClass.cast(requireNonNull(conversion.apply(row)))),
        Change.typeOf(typeOf(type)),
        type);
  }

  /** Flink's type information for a generated class, for {@code returns} and for state. */
  @SuppressWarnings("unchecked") // It is made from the class of T.
  public static <T> TypeInformation<T> typeOf(RelationType<T> type) {
    return (TypeInformation<T>) RowClasses.typeOf(columnsOf(type), shapeOf(type));
  }

  /**
   * Another parallelism would deal the rows out in turn, and part an update from its retraction.
   */
  private static <R> DataStream<R> convert(
      DataStream<Row> rows,
      MapFunction<Row, R> conversion,
      TypeInformation<R> result,
      RelationType<?> type) {
    return rows.map(conversion, result)
        .name("read " + type.name())
        .setParallelism(rows.getParallelism());
  }

  private static Feeding.EventTime find(Column<?> eventTime, RelationType<?> type) {
    int position = columnsOf(type).getFieldIndex(eventTime.name());
    LogicalType column = eventTime.type().getLogicalType();
    if (position < 0
        || !column.is(LogicalTypeFamily.TIMESTAMP)
        || LogicalTypeChecks.getPrecision(column) != EVENT_TIME_PRECISION) {
      throw new IllegalArgumentException(
          "'%s' is no TIMESTAMP(3) or TIMESTAMP_LTZ(3) column of %s, so it cannot be its event time"
              .formatted(eventTime.name(), type.name()));
    }
    return new Feeding.EventTime(
        position, column.is(LogicalTypeRoot.TIMESTAMP_WITH_LOCAL_TIME_ZONE));
  }

  private static TypeInformation<?> rowTypeIn(DataStream<? extends Change<?>> changes) {
    if (changes.getType() instanceof PojoTypeInfo<?> change) {
      return change.getTypeAt("row");
    }
    throw new IllegalArgumentException(
        "the stream does not say what its changes hold; call returns(Change.typeOf(...)) on it");
  }

  private static Shape shapeOf(TypeInformation<?> rows, StreamTableEnvironment tables) {
    if (rows.getTypeClass() != Row.class) {
      return new Shape.Reflected(rows.getTypeClass());
    }
    if (rows instanceof GenericTypeInfo) {
      throw new IllegalArgumentException(
          "the stream does not name the fields of its rows; call returns(Types.ROW_NAMED(...)) on it");
    }
    DataTypeFactory types =
        ((TableEnvironmentInternal) tables).getCatalogManager().getDataTypeFactory();
    return new Shape.Described(TypeInfoDataTypeConverter.toDataType(types, rows));
  }

  private static Shape shapeOf(RelationType<?> type) {
    return new Shape.Reflected(type.rowClass());
  }

  private static RowType columnsOf(RelationType<?> type) {
    return new RowType(
        false,
        type.columns().stream()
            .map(column -> new RowType.RowField(column.name(), column.type().getLogicalType()))
            .toList());
  }

  private static Schema schemaOf(RelationType<?> type) {
    return Schema.newBuilder().fromRowDataType(DataTypes.of(columnsOf(type))).build();
  }

  private static StreamTableEnvironment tablesOf(Relation<?> relation) {
    return (StreamTableEnvironment) relation.environment();
  }
}
