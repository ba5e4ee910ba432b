package dev.millrace.runtime.checked;

import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.jspecify.annotations.Nullable;

/**
 * {@link BuiltIn#WITHOUT_NULL_ROWS}: an array of rows, with a row of {@code NULL}s for each that is
 * {@code NULL}. Flink 2.2.1 passes over those when it unnests the array.
 */
public final class WholeRows extends CheckedFunction {
  private static final long serialVersionUID = 1L;

  static DataType resultType(DataType array) {
    DataTypes.Field[] fields =
        DataType.getFields(array.getChildren().get(0)).stream()
            .map(field -> DataTypes.FIELD(field.getName(), field.getDataType().nullable()))
            .toArray(DataTypes.Field[]::new);
    return DataTypes.ARRAY(DataTypes.ROW(fields));
  }

  public @Nullable ArrayData eval(@Nullable ArrayData rows) {
    if (rows == null || IntStream.range(0, rows.size()).noneMatch(rows::isNullAt)) {
      return rows;
    }
    int width = call().arguments().get(0).getChildren().get(0).getChildren().size();
    return new GenericArrayData(
        IntStream.range(0, rows.size())
            .mapToObj(
                index ->
                    rows.isNullAt(index) ? new GenericRowData(width) : rows.getRow(index, width))
            .toArray(RowData[]::new));
  }
}
