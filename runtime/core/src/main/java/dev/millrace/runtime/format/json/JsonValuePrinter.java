package dev.millrace.runtime.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.ValuePrinter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.MapData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.variant.Variant;
import org.jspecify.annotations.Nullable;

/** Writes a value, in Flink's internal form, as JSON. */
@FunctionalInterface
interface JsonValuePrinter {
  void print(Object value, JsonGenerator json) throws IOException, BadValue;

  default void printOrNull(@Nullable Object value, JsonGenerator json)
      throws IOException, BadValue {
    if (value == null) {
      json.writeNull();
    } else {
      print(value, json);
    }
  }

  static JsonValuePrinter of(LogicalType type, Spelling spelling, Nulls nulls) {
    List<LogicalType> parts = type.getChildren();
    return switch (type.getTypeRoot()) {
      case BOOLEAN -> (value, json) -> json.writeBoolean((Boolean) value);
      case TINYINT, SMALLINT, INTEGER, BIGINT, INTERVAL_YEAR_MONTH, INTERVAL_DAY_TIME ->
          (value, json) -> json.writeNumber(((Number) value).longValue());
      case FLOAT -> (value, json) -> json.writeNumber((float) value);
      case DOUBLE -> (value, json) -> json.writeNumber((double) value);
      case DECIMAL -> {
        ValuePrinter digits = ValuePrinter.of(type, spelling.withDecimalPoint());
        yield (value, json) -> json.writeNumber(digits.print(value));
      }
      case ARRAY -> array(parts.get(0), spelling, nulls);
      case MAP -> map(parts.get(0), parts.get(1), spelling, nulls);
      case MULTISET -> map(parts.get(0), new IntType(), spelling, nulls);
      case ROW, STRUCTURED_TYPE -> row(type, spelling, nulls);
      case VARIANT -> (value, json) -> json.writeRawValue(((Variant) value).toJson());
      default -> {
        ValuePrinter text = ValuePrinter.of(type, spelling);
        yield (value, json) -> json.writeString(text.print(value));
      }
    };
  }

  private static JsonValuePrinter array(LogicalType element, Spelling spelling, Nulls nulls) {
    ArrayData.ElementGetter getter = ArrayData.createElementGetter(element.copy(true));
    JsonValuePrinter printer = of(element, spelling, nulls);
    return (value, json) -> {
      ArrayData array = (ArrayData) value;
      json.writeStartArray();
      for (int i = 0; i < array.size(); i++) {
        printer.printOrNull(getter.getElementOrNull(array, i), json);
      }
      json.writeEndArray();
    };
  }

  private static JsonValuePrinter map(
      LogicalType keyType, LogicalType valueType, Spelling spelling, Nulls nulls) {
    ArrayData.ElementGetter keyGetter = ArrayData.createElementGetter(keyType.copy(true));
    ArrayData.ElementGetter valueGetter = ArrayData.createElementGetter(valueType.copy(true));
    ValuePrinter keyPrinter = JsonText.printer(keyType, spelling);
    JsonValuePrinter valuePrinter = of(valueType, spelling, nulls);
    String advice =
        spelling.format().equals(JsonOptions.NAME) ? "; set json.map-null-key.mode" : "";
    return (value, json) -> {
      ArrayData keys = ((MapData) value).keyArray();
      ArrayData values = ((MapData) value).valueArray();
      json.writeStartObject();
      for (int i = 0; i < keys.size(); i++) {
        Object key = keyGetter.getElementOrNull(keys, i);
        if (key == null && nulls.keyMode() == Nulls.KeyMode.FAIL) {
          throw new BadValue("a map has a NULL key, which JSON cannot hold" + advice);
        }
        if (key != null || nulls.keyMode() == Nulls.KeyMode.LITERAL) {
          json.writeFieldName(key == null ? nulls.keyLiteral() : keyPrinter.print(key));
          valuePrinter.printOrNull(valueGetter.getElementOrNull(values, i), json);
        }
      }
      json.writeEndObject();
    };
  }

  private static JsonValuePrinter row(LogicalType type, Spelling spelling, Nulls nulls) {
    record Field(SerializedString name, RowData.FieldGetter getter, JsonValuePrinter printer) {}
    List<Field> fields = new ArrayList<>();
    for (String name : LogicalTypeChecks.getFieldNames(type)) {
      LogicalType part = type.getChildren().get(fields.size());
      fields.add(
          new Field(
              new SerializedString(name),
              RowData.createFieldGetter(part.copy(true), fields.size()),
              of(part, spelling, nulls)));
    }
    return (row, json) -> {
      json.writeStartObject();
      for (Field field : fields) {
        Object value = field.getter().getFieldOrNull((RowData) row);
        if (value != null || !nulls.omitsFields()) {
          json.writeFieldName(field.name());
          try {
            field.printer().printOrNull(value, json);
          } catch (BadValue e) {
            throw e.in("field '" + field.name().getValue() + "'");
          }
        }
      }
      json.writeEndObject();
    };
  }
}
