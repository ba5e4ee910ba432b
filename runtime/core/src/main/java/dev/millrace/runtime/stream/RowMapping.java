package dev.millrace.runtime.stream;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.Column;
import dev.millrace.runtime.RelationType;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.conversion.DataStructureConverter;
import org.apache.flink.table.data.conversion.DataStructureConverters;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.utils.TypeConversions;

/** Turns a generated class into Flink's internal row and back, outside any job. */
public final class RowMapping<T> {
  private final Class<T> rowClass;
  private final Conversion toFlink;
  private final Conversion fromFlink;
  private final DataStructureConverter<Object, Object> converter;

  /** Any column may be {@code NULL}. */
  public RowMapping(RelationType<T> type) {
    RowType columns =
        RowType.of(
            false,
            type.columns().stream()
                .map(column -> column.type().getLogicalType().copy(true))
                .toArray(LogicalType[]::new),
            type.columns().stream().map(Column::name).toArray(String[]::new));
    Shape shape = new Shape.Reflected(type.rowClass());
    this.rowClass = type.rowClass();
    this.toFlink = new Intake(type.name(), columns, shape).rowFrom(shape, null);
    this.fromFlink = RowClasses.fromFlink(columns, shape);
    this.converter =
        DataStructureConverters.getConverter(TypeConversions.fromLogicalToDataType(columns));
    converter.open(rowClass.getClassLoader());
  }

  public RowData toRow(T value) {
    return (RowData) converter.toInternal(toFlink.apply(requireNonNull(value)));
  }

  public T fromRow(RowData row) {
    return rowClass.cast(requireNonNull(fromFlink.apply(converter.toExternal(row))));
  }
}
