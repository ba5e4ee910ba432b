package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.RowShape.DataColumn;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What each cell of a file's records holds.
 *
 * @param cells for each cell its column, or null if the source does not declare it
 * @param header the header's own bytes, or none
 */
record Columns(
    List<@Nullable DataColumn> cells, Ending ending, boolean trimmed, ByteBuffer header) {
  /** Whether a delimiter ends each line. */
  enum Ending {
    PLAIN,
    DELIMITER,
    /** A message is its own first line, so each one decides for itself. */
    EITHER
  }

  static Columns inOrder(List<DataColumn> columns, Ending ending, CsvOptions options) {
    return new Columns(
        new ArrayList<>(columns),
        ending,
        Boolean.TRUE.equals(options.trim()),
        ByteBuffer.allocate(0));
  }
}
