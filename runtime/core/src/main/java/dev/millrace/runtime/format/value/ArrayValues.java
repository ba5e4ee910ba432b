package dev.millrace.runtime.format.value;

import java.lang.reflect.Array;
import java.util.List;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Makes arrays of their elements' own class, to which Flink casts them on the way to a function.
 */
public final class ArrayValues {
  private final @Nullable Object[] none;

  public ArrayValues(LogicalType element) {
    this.none =
        (Object[]) Array.newInstance(LogicalTypeUtils.toInternalConversionClass(element), 0);
  }

  public ArrayData of(List<@Nullable Object> elements) {
    return new GenericArrayData(elements.toArray(none));
  }
}
