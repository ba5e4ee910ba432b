package dev.millrace.runtime.checked;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;

/** Casts of arrays, maps and rows. One part that cannot be kept fails the whole. */
final class NestedConversions {
  private NestedConversions() {}

  static Conversion ofArray(LogicalType from, LogicalType to, ZoneId zone) {
    ArrayData.ElementGetter getter = ArrayData.createElementGetter(from);
    Conversion element = Conversion.of(from, to, zone);
    Class<?> elementClass = LogicalTypeUtils.toInternalConversionClass(to);
    return value -> {
      ArrayData array = (ArrayData) value;
      // Flink's serializer copies the backing array into one of the element's own class.
      Object[] elements = (Object[]) Array.newInstance(elementClass, array.size());
      for (int i = 0; i < elements.length; i++) {
        if (!array.isNullAt(i)) {
          Object converted = element.apply(requireNonNull(getter.getElementOrNull(array, i)));
          if (converted == null) {
            return null;
          }
          elements[i] = converted;
        }
      }
      return new GenericArrayData(elements);
    };
  }

  static Conversion ofMap(List<LogicalType> from, List<LogicalType> to, ZoneId zone) {
    Conversion keys = ofArray(from.get(0), to.get(0), zone);
    Conversion values = ofArray(from.get(1), to.get(1), zone);
    return value -> {
      MapData map = (MapData) value;
      if (!(keys.apply(map.keyArray()) instanceof GenericArrayData newKeys
          && values.apply(map.valueArray()) instanceof GenericArrayData newValues)) {
        return null;
      }
      Map<Object, Object> entries = new LinkedHashMap<>();
      for (int i = 0; i < map.size(); i++) {
        entries.put(newKeys.toObjectArray()[i], newValues.toObjectArray()[i]);
      }
      // Keys that became equal would lose an entry.
      return entries.size() == map.size() ? new GenericMapData(entries) : null;
    };
  }

  static Conversion ofRow(List<LogicalType> from, List<LogicalType> to, ZoneId zone) {
    RowData.FieldGetter[] getters = new RowData.FieldGetter[to.size()];
    Conversion[] fields = new Conversion[to.size()];
    for (int i = 0; i < fields.length; i++) {
      getters[i] = RowData.createFieldGetter(from.get(i), i);
      fields[i] = Conversion.of(from.get(i), to.get(i), zone);
    }
    return value -> {
      GenericRowData row = new GenericRowData(fields.length);
      for (int i = 0; i < fields.length; i++) {
        Object field = getters[i].getFieldOrNull((RowData) value);
        if (field != null) {
          row.setField(i, fields[i].apply(field));
          if (row.isNullAt(i)) {
            return null;
          }
        }
      }
      return row;
    };
  }
}
