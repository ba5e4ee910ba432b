package dev.millrace.testkit.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.UnknownName;
import dev.millrace.runtime.format.json.JsonText;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.TextParser;
import dev.millrace.runtime.format.value.ValuePrinter;
import dev.millrace.runtime.wiring.Wiring;
import java.io.UncheckedIOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.flink.api.common.typeutils.base.VoidSerializer;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonProcessingException;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.DeserializationFeature;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.ObjectMapper;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RawType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.jspecify.annotations.Nullable;

/** The columns of a relation or sink, with the reading and spelling of their values. */
public final class Columns {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

  private static final Pattern ADVICE =
      Pattern.compile(
          "; [^;]*\\b(csv|json)\\.(date-format|timestamp-format|decimal-separator|charset)\\b[^;]*$");

  private record Cell(LogicalType type, TextParser parser, ValuePrinter printer) {}

  private final Map<String, Cell> cells = new LinkedHashMap<>();
  private final ZoneId zone;

  /**
   * Prepares for one thread.
   *
   * @param zone for instants that are spelled without an offset
   */
  public Columns(Map<String, LogicalType> types, ZoneId zone) {
    this.zone = zone;
    Spelling spelling = new Spelling("csv", UTF_8.name(), '.', null, null, zone, false, false);
    types.forEach(
        (name, type) ->
            cells.put(
                name,
                new Cell(type, JsonText.parser(type, spelling), JsonText.printer(type, spelling))));
  }

  public static Columns of(List<Wiring.Slot> slots, ZoneId zone, ClassLoader loader) {
    Map<String, LogicalType> types = new LinkedHashMap<>();
    slots.forEach(slot -> types.put(slot.name(), typeOf(slot.type(), loader)));
    return new Columns(types, zone);
  }

  /** A RAW type may name a class that is not compiled yet. It has no text form in any case. */
  private static LogicalType typeOf(String sql, ClassLoader loader) {
    try {
      return LogicalTypeParser.parse(sql, loader);
    } catch (ValidationException classIsMissing) {
      return new RawType<>(Void.class, VoidSerializer.INSTANCE);
    }
  }

  /** A test has no options of a format, so the advice to set one is left out. */
  static String withoutAdvice(String message) {
    return ADVICE.matcher(message).replaceFirst("");
  }

  ZoneId zone() {
    return zone;
  }

  public List<String> names() {
    return List.copyOf(cells.keySet());
  }

  public LogicalType type(String column) {
    return cell(column).type();
  }

  /** The value in Flink's internal form. */
  public @Nullable Object parse(String column, @Nullable String text) {
    try {
      return text == null ? null : cell(column).parser().parse(text);
    } catch (BadValue e) {
      throw new Mistake("column '" + column + "': " + withoutAdvice(e.reason()), "");
    }
  }

  public @Nullable String print(String column, @Nullable Object value) {
    try {
      return value == null ? null : cell(column).printer().print(value);
    } catch (BadValue e) {
      throw new Mistake("column '" + column + "': " + e.reason(), "");
    }
  }

  /** Spells a row that has all the columns, in their order. */
  public TextRow print(RowData row) {
    Map<String, @Nullable String> text = new LinkedHashMap<>();
    cells.forEach(
        (name, cell) -> {
          RowData.FieldGetter getter =
              RowData.createFieldGetter(cell.type().copy(true), text.size());
          text.put(name, print(name, getter.getFieldOrNull(row)));
        });
    return TextRow.of(row.getRowKind(), text);
  }

  public RowData parse(TextRow row) {
    return GenericRowData.of(
        cells.keySet().stream().map(name -> parse(name, row.cells().get(name))).toArray());
  }

  /** The row in the spelling that {@link #print} gives its values. */
  public TextRow respelled(TextRow row) {
    Map<String, @Nullable String> text = new LinkedHashMap<>();
    row.cells().forEach((name, value) -> text.put(name, print(name, parse(name, value))));
    return new TextRow(row.kind(), text, row.record(), row.line());
  }

  /** What is equal for two printed rows that have equal values in these columns. */
  public List<@Nullable Object> identity(TextRow row, Collection<String> columns) {
    List<@Nullable Object> values = new ArrayList<>(List.of(row.kind()));
    columns.forEach(name -> values.add(identity(type(name), row.cells().get(name))));
    return values;
  }

  /** As a tree, a map is equal to one with its entries in another order. */
  private static @Nullable Object identity(LogicalType type, @Nullable String text) {
    if (text == null || !JsonText.hasParts(type)) {
      return "-0.0".equals(text) && type.is(LogicalTypeFamily.NUMERIC) ? "0.0" : text;
    }
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Cell cell(String column) {
    Cell cell = cells.get(column);
    if (cell == null) {
      throw new Mistake(UnknownName.message("column", column, cells.keySet()), "");
    }
    return cell;
  }
}
