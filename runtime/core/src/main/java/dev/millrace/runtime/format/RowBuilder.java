package dev.millrace.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.format.RowShape.DataColumn;
import dev.millrace.runtime.format.value.BadValue;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.flink.metrics.Counter;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.jspecify.annotations.Nullable;

/** Makes a row of each record of one origin, and decides what becomes of one that is unreadable. */
public final class RowBuilder {
  private final RowShape shape;
  private final Origin origin;
  private final Counter emptyLines;
  private final DataColumn[] required;
  private final int lineSlot;
  private final int[] constantSlots;
  private final Object[] constants;

  /**
   * Prepares for the records of one origin.
   *
   * @param given by slot, the values that every row starts with
   */
  public RowBuilder(RowShape shape, Origin origin, Map<Integer, Object> given, Counter emptyLines) {
    this.shape = shape;
    this.origin = origin;
    this.emptyLines = emptyLines;
    this.required =
        shape.columns().stream()
            .filter(column -> column.isRead() && !column.type().isNullable())
            .toArray(DataColumn[]::new);
    Map<Integer, Object> all = new LinkedHashMap<>(given);
    int fileSlot = shape.slotOf(BadRowColumns.FILE);
    if (fileSlot != RowShape.UNREAD && origin.name() != null) {
      all.put(fileSlot, StringData.fromBytes(origin.name().getBytes(UTF_8)));
    }
    this.lineSlot = origin.name() == null ? RowShape.UNREAD : shape.slotOf(BadRowColumns.LINE);
    this.constantSlots = all.keySet().stream().mapToInt(slot -> slot).toArray();
    this.constants = all.values().toArray();
  }

  /** The row of the scanner's record, or null if that is empty or a comment. */
  public @Nullable RowData build(RecordDecoder decoder, RecordScanner record, long line)
      throws BrokenInput {
    GenericRowData row = start(line);
    try {
      RecordDecoder.Outcome outcome =
          decoder.decode(record.buffer(), record.start(), record.end(), row);
      if (outcome != RecordDecoder.Outcome.ROW) {
        emptyLines.inc(outcome == RecordDecoder.Outcome.EMPTY ? 1 : 0);
        return null;
      }
      for (DataColumn column : required) {
        if (row.isNullAt(column.slot())) {
          throw BadValue.notNull().in("column '" + column.name() + "'");
        }
      }
      return withoutSpareSlots(row);
    } catch (BadValue e) {
      int length = record.end() - record.start();
      return bad(e.reason(), new String(record.buffer(), record.start(), length, UTF_8), line);
    }
  }

  /** The row of an unreadable record, if the source has a column for its problem. */
  RowData bad(String problem, String record, long line) {
    if (!shape.rejects()) {
      throw origin.failure(line, problem);
    }
    GenericRowData row = start(line);
    for (DataColumn column : shape.columns()) {
      row.setField(column.slot(), RowShape.placeholder(column.type()));
    }
    set(row, shape.slotOf(BadRowColumns.PROBLEM), problem);
    set(row, shape.slotOf(BadRowColumns.RECORD), record);
    return withoutSpareSlots(row);
  }

  private GenericRowData start(long line) {
    GenericRowData row = new GenericRowData(shape.slots());
    for (int i = 0; i < constantSlots.length; i++) {
      row.setField(constantSlots[i], constants[i]);
    }
    if (lineSlot != RowShape.UNREAD) {
      row.setField(lineSlot, line);
    }
    return row;
  }

  private RowData withoutSpareSlots(GenericRowData row) {
    if (shape.slots() == shape.arity()) {
      return row;
    }
    GenericRowData result = new GenericRowData(shape.arity());
    for (int i = 0; i < shape.arity(); i++) {
      result.setField(i, row.getField(i));
    }
    return result;
  }

  private static void set(GenericRowData row, int slot, String text) {
    if (slot != RowShape.UNREAD) {
      row.setField(slot, StringData.fromString(text));
    }
  }
}
