package dev.millrace.runtime.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.value.ArrayValues;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.TextParser;
import dev.millrace.runtime.format.value.ValueParser;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.variant.BinaryVariantInternalBuilder;
import org.apache.flink.types.variant.VariantTypeException;
import org.jspecify.annotations.Nullable;

/** Reads the JSON value that a parser stands at, and leaves the parser at its last token. */
@FunctionalInterface
interface JsonValueParser {
  @Nullable Object parse(JsonParser json) throws IOException, BadValue;

  static JsonValueParser of(LogicalType type, Spelling spelling, boolean needsAllFields) {
    List<LogicalType> parts = type.getChildren();
    return switch (type.getTypeRoot()) {
      case ARRAY ->
          starting(
              JsonToken.START_ARRAY,
              type,
              array(new ArrayValues(parts.get(0)), part(parts.get(0), spelling, needsAllFields)));
      case MAP, MULTISET -> {
        LogicalType value = parts.size() == 1 ? new IntType(false) : parts.get(1);
        yield starting(
            JsonToken.START_OBJECT,
            type,
            map(JsonText.parser(parts.get(0), spelling), part(value, spelling, needsAllFields)));
      }
      case ROW, STRUCTURED_TYPE ->
          starting(JsonToken.START_OBJECT, type, row(type, spelling, needsAllFields));
      case VARIANT -> JsonValueParser::variant;
      default -> scalar(type, spelling);
    };
  }

  private static JsonValueParser part(LogicalType type, Spelling spelling, boolean needsAllFields) {
    JsonValueParser parser = of(type, spelling, needsAllFields);
    return json -> {
      Object value = parser.parse(json);
      if (value == null && !type.isNullable()) {
        throw BadValue.notNull();
      }
      return value;
    };
  }

  private static JsonValueParser scalar(LogicalType type, Spelling spelling) {
    Scalar scalar = Scalar.of(type, spelling);
    boolean isText = ValueParser.isText(type);
    boolean needsString = !Scalar.takesAnyLiteral(type);
    return json -> {
      JsonToken token = json.currentToken();
      if (token == JsonToken.VALUE_NULL) {
        return null;
      }
      if (token.isStructStart() && isText) {
        return scalar.strings().parse(Jackson.copyValue(json));
      }
      if (token.isStructStart() || (needsString && token != JsonToken.VALUE_STRING)) {
        throw mismatch(json, type);
      }
      char[] chars = json.getTextCharacters();
      int from = json.getTextOffset();
      return (token == JsonToken.VALUE_STRING ? scalar.strings() : scalar.literals())
          .parse(chars, from, from + json.getTextLength());
    };
  }

  private static JsonValueParser starting(JsonToken first, LogicalType type, JsonValueParser rest) {
    return json -> {
      if (json.currentToken() == JsonToken.VALUE_NULL) {
        return null;
      }
      if (json.currentToken() != first) {
        throw mismatch(json, type);
      }
      return rest.parse(json);
    };
  }

  private static JsonValueParser array(ArrayValues arrays, JsonValueParser element) {
    return json -> {
      List<@Nullable Object> elements = new ArrayList<>();
      while (json.nextToken() != JsonToken.END_ARRAY) {
        try {
          elements.add(element.parse(json));
        } catch (BadValue e) {
          throw e.in("element " + (elements.size() + 1));
        }
      }
      return arrays.of(elements);
    };
  }

  private static JsonValueParser map(TextParser key, JsonValueParser value) {
    return json -> {
      Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
      for (String name; (name = json.nextFieldName()) != null; ) {
        json.nextToken();
        try {
          int before = entries.size();
          entries.put(key.parse(name), value.parse(json));
          if (entries.size() == before) {
            throw new BadValue("is given twice");
          }
        } catch (BadValue e) {
          throw e.in("key " + BadValue.show(name));
        }
      }
      return new GenericMapData(entries);
    };
  }

  private static JsonValueParser row(LogicalType type, Spelling spelling, boolean needsAllFields) {
    List<String> names = LogicalTypeChecks.getFieldNames(type);
    List<DataColumn> fields =
        IntStream.range(0, names.size())
            .mapToObj(i -> new DataColumn(names.get(i), type.getChildren().get(i), i))
            .toList();
    ObjectReader reader = new ObjectReader("field", fields, Set.of(), spelling, needsAllFields);
    return json -> {
      GenericRowData row = new GenericRowData(fields.size());
      reader.read(json, row);
      for (DataColumn field : fields) {
        if (row.isNullAt(field.slot()) && !field.type().isNullable()) {
          throw BadValue.notNull().in("field '" + field.name() + "'");
        }
      }
      return row;
    };
  }

  private static @Nullable Object variant(JsonParser json) throws IOException, BadValue {
    if (json.currentToken() == JsonToken.VALUE_NULL) {
      return null;
    }
    String text = Jackson.copyValue(json);
    try {
      return BinaryVariantInternalBuilder.parseJson(text, false);
    } catch (IOException | VariantTypeException e) {
      throw new BadValue(BadValue.show(text) + " is not a value of VARIANT");
    }
  }

  private static BadValue mismatch(JsonParser json, LogicalType type) throws IOException {
    return new BadValue(
        BadValue.show(Jackson.copyValue(json)) + " is not a value of " + ValueParser.name(type));
  }
}
