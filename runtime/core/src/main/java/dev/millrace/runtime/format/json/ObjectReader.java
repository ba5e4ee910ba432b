package dev.millrace.runtime.format.json;

import com.fasterxml.jackson.core.JsonParser;
import dev.millrace.runtime.format.LooseName;
import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.data.GenericRowData;
import org.jspecify.annotations.Nullable;

/** Reads the fields of an object into a row, and skips those that are not read. */
final class ObjectReader {
  /** Keys may be data, such as ids, so only this many are remembered. */
  private static final int MAX_NAMES = 4096;

  private static final Field UNKNOWN = new Field(-1, false);

  private final String noun;
  private final DataColumn[] columns;
  private final JsonValueParser[] parsers;
  private final Set<String> given;
  private final boolean needsAllFields;
  private final Map<String, Field> fields = new HashMap<>();
  private final Map<String, Field> byLooseName = new HashMap<>();

  /** For each column, the number of the last object that had it. */
  private final long[] seenIn;

  private long object;

  /** The column that a key names, or only looks like. */
  private record Field(int column, boolean exact) {}

  /**
   * Prepares for the objects of one type.
   *
   * @param noun what messages call a column
   * @param given the columns that have a value even if an object lacks them
   */
  ObjectReader(
      String noun,
      List<DataColumn> columns,
      Set<String> given,
      Spelling spelling,
      boolean needsAllFields) {
    this.noun = noun;
    this.columns = columns.toArray(DataColumn[]::new);
    this.parsers =
        columns.stream()
            .map(column -> JsonValueParser.of(column.type(), spelling, needsAllFields))
            .toArray(JsonValueParser[]::new);
    this.given = given;
    this.needsAllFields = needsAllFields;
    this.seenIn = new long[columns.size()];
    for (int i = 0; i < columns.size(); i++) {
      fields.put(columns.get(i).name(), new Field(i, true));
      byLooseName.put(LooseName.of(columns.get(i).name()), new Field(i, false));
    }
  }

  /**
   * Reads from the start of an object to its end.
   *
   * @return false if the object has keys, but none that is a column
   */
  boolean read(JsonParser json, GenericRowData row) throws IOException, BadValue {
    object++;
    int keys = 0;
    int found = 0;
    List<String> lookalikes = null;
    for (String name; (name = json.nextFieldName()) != null; keys++) {
      json.nextToken();
      Field field = field(name);
      if (field.exact()) {
        found++;
        readField(json, field.column(), row);
        continue;
      }
      if (field.column() >= 0) {
        lookalikes = lookalikes == null ? new ArrayList<>() : lookalikes;
        lookalikes.add(name);
      }
      json.skipChildren();
    }
    if (found < columns.length && (lookalikes != null || needsAllFields)) {
      checkMissing(lookalikes == null ? List.of() : lookalikes);
    }
    return found > 0 || keys == 0 || given.size() == columns.length;
  }

  /** The column that is read from this key, if any. */
  @Nullable DataColumn readAs(String key) {
    Field field = field(key);
    return field.exact() && columns[field.column()].isRead() ? columns[field.column()] : null;
  }

  private Field field(String name) {
    Field field = fields.get(name);
    if (field == null) {
      field = byLooseName.getOrDefault(LooseName.of(name), UNKNOWN);
      if (fields.size() < columns.length + MAX_NAMES) {
        fields.put(name, field);
      }
    }
    return field;
  }

  private void readField(JsonParser json, int index, GenericRowData row)
      throws IOException, BadValue {
    DataColumn column = columns[index];
    boolean repeated = seenIn[index] == object;
    seenIn[index] = object;
    if (!column.isRead()) {
      json.skipChildren();
      return;
    }
    try {
      if (repeated) {
        throw new BadValue("is given twice");
      }
      row.setField(column.slot(), parsers[index].parse(json));
    } catch (BadValue e) {
      throw e.in(place(column));
    }
  }

  /**
   * Keys that differ only in case may mean different things, so neither NULL nor a guess is safe.
   */
  private void checkMissing(List<String> lookalikes) throws BadValue {
    for (String name : lookalikes) {
      int index = field(name).column();
      if (seenIn[index] != object && columns[index].isRead()) {
        throw new BadValue(
                "is missing, but there is "
                    + BadValue.show(name)
                    + "; declare it as the data spells it")
            .in(place(columns[index]));
      }
    }
    for (int index = 0; needsAllFields && index < columns.length; index++) {
      if (seenIn[index] != object && !given.contains(columns[index].name())) {
        throw new BadValue("is missing, and json.fail-on-missing-field is set")
            .in(place(columns[index]));
      }
    }
  }

  private String place(DataColumn column) {
    return noun + " '" + column.name() + "'";
  }
}
