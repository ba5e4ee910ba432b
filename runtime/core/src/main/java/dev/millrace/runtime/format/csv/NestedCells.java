package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.json.JsonText;
import dev.millrace.runtime.format.value.ArrayValues;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.TextParser;
import dev.millrace.runtime.format.value.ValueParser;
import dev.millrace.runtime.format.value.ValuePrinter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.flink.table.data.ArrayData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * A value with parts in one cell. An array or row of simple values is joined by a delimiter, as
 * Flink's format has it. JSON holds the rest, and any value that joining would change.
 */
final class NestedCells {
  private final LogicalType type;
  private final List<LogicalType> parts;
  private final boolean isArray;
  private final CsvOptions options;
  private final Pattern delimiter;

  private NestedCells(LogicalType type, CsvOptions options) {
    this.type = type;
    this.parts = type.getChildren();
    this.isArray = type.is(LogicalTypeRoot.ARRAY);
    this.options = options;
    this.delimiter = Pattern.compile(options.elementDelimiter(), Pattern.LITERAL);
  }

  /** Reads the cells of any type. */
  static TextParser parser(LogicalType type, CsvOptions options) {
    TextParser whole = JsonText.parser(type, options.spelling());
    return canBeJoined(type) ? new NestedCells(type, options).parser(whole) : whole;
  }

  /** Writes the cells of any type. */
  static ValuePrinter printer(LogicalType type, CsvOptions options) {
    ValuePrinter whole = JsonText.printer(type, options.spelling());
    return canBeJoined(type) ? new NestedCells(type, options).printer(whole) : whole;
  }

  private static boolean canBeJoined(LogicalType type) {
    return type.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.ROW)
        && type.getChildren().stream().noneMatch(JsonText::hasParts);
  }

  private static boolean isJsonOrBlank(String text) {
    String bare = text.strip();
    return bare.isEmpty() || bare.charAt(0) == '[' || bare.charAt(0) == '{';
  }

  private TextParser parser(TextParser json) {
    List<ValueParser> parsers =
        parts.stream().map(part -> new ValueParser(part, options.spelling())).toList();
    ArrayValues arrays = isArray ? new ArrayValues(parts.get(0)) : null;
    return (chars, from, to) -> {
      String text = new String(chars, from, to - from);
      if (isJsonOrBlank(text)) {
        return json.parse(chars, from, to);
      }
      String[] texts = delimiter.split(text, -1);
      if (!isArray && texts.length != parts.size()) {
        throw new BadValue(
            "%s has %d parts, but %s has %d; check csv.array-element-delimiter"
                .formatted(
                    BadValue.show(text), texts.length, ValueParser.name(type), parts.size()));
      }
      @Nullable Object[] values = new Object[texts.length];
      for (int i = 0; i < texts.length; i++) {
        int part = isArray ? 0 : i;
        try {
          values[i] =
              texts[i].equals(options.nullLiteral()) ? null : parsers.get(part).parse(texts[i]);
          if (values[i] == null && !parts.get(part).isNullable()) {
            throw BadValue.notNull();
          }
        } catch (BadValue e) {
          throw e.in("element " + (i + 1));
        }
      }
      return arrays != null ? arrays.of(Arrays.asList(values)) : GenericRowData.of(values);
    };
  }

  private ValuePrinter printer(ValuePrinter json) {
    List<ValuePrinter> printers =
        parts.stream().map(part -> ValuePrinter.of(part, options.spelling())).toList();
    Function<Object, List<@Nullable Object>> partsOf = isArray ? elements() : fields();
    return value -> {
      List<String> texts = new ArrayList<>();
      for (Object part : partsOf.apply(value)) {
        if (part == null) {
          return json.print(value);
        }
        texts.add(printers.get(isArray ? 0 : texts.size()).print(part));
      }
      String joined = String.join(options.elementDelimiter(), texts);
      boolean readsBack =
          !isJsonOrBlank(joined)
              && !texts.contains(options.nullLiteral())
              && !joined.equals(options.nullLiteral())
              && !Formulas.wouldRun(joined)
              && Arrays.asList(delimiter.split(joined, -1)).equals(texts);
      return readsBack ? joined : json.print(value);
    };
  }

  private Function<Object, List<@Nullable Object>> elements() {
    ArrayData.ElementGetter getter = ArrayData.createElementGetter(parts.get(0).copy(true));
    return value ->
        IntStream.range(0, ((ArrayData) value).size())
            .<@Nullable Object>mapToObj(i -> getter.getElementOrNull((ArrayData) value, i))
            .toList();
  }

  private Function<Object, List<@Nullable Object>> fields() {
    List<RowData.FieldGetter> getters =
        IntStream.range(0, parts.size())
            .mapToObj(i -> RowData.createFieldGetter(parts.get(i).copy(true), i))
            .toList();
    return value ->
        getters.stream()
            .<@Nullable Object>map(getter -> getter.getFieldOrNull((RowData) value))
            .toList();
  }
}
