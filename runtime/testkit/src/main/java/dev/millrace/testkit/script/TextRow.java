package dev.millrace.testkit.script;

import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * A row or a change, with its values spelled as in a CSV cell.
 *
 * @param cells by column; a null value is {@code NULL}
 * @param record a line for the source's own format to read, in place of cells
 * @param line its line in the test file, or 0
 */
public record TextRow(
    RowKind kind, Map<String, @Nullable String> cells, @Nullable String record, int line) {

  public static TextRow of(RowKind kind, Map<String, @Nullable String> cells) {
    return new TextRow(kind, cells, null, 0);
  }

  public static TextRow ofRecord(String record) {
    return new TextRow(RowKind.INSERT, Map.of(), record, 0);
  }

  public TextRow inserted() {
    return new TextRow(RowKind.INSERT, cells, record, line);
  }

  /** This row with those of the columns that it has, in their order. */
  public TextRow only(Collection<String> columns) {
    Map<String, @Nullable String> kept = new LinkedHashMap<>();
    columns.stream().filter(cells::containsKey).forEach(name -> kept.put(name, cells.get(name)));
    return new TextRow(kind, kept, record, line);
  }
}
