package dev.millrace.compiler.importing.data;

import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.runtime.format.RecordDecoder;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Undecodable;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** One reading of all rows, and the records that it could not read. */
final class BadRows {
  /** With fewer good rows than this for each bad one, the file has been misunderstood. */
  private static final int GOOD_FOR_EACH = 9;

  private long good;
  private long bad;
  private @Nullable Place first;
  private String reason = "";

  private BadRows() {}

  /** Reads the files as a job would. It gives up at bytes that are not in their charset. */
  static BadRows of(
      List<DataFile> files,
      Format format,
      RowType columns,
      BiConsumer<GenericRowData, Place> rows) {
    BadRows found = new BadRows();
    RecordFormat reader = format.reader();
    for (DataFile file : files) {
      file.eachRecord(
          reader,
          columns,
          (record, decoder) -> {
            GenericRowData row = new GenericRowData(columns.getFieldCount());
            Place place = new Place(file, record.line());
            try {
              if (decoder.decode(record.buffer(), record.start(), record.end(), row)
                  == RecordDecoder.Outcome.ROW) {
                found.good++;
                rows.accept(row, place);
              }
            } catch (BadValue e) {
              if (e.reason().contains(Undecodable.advice(reader.spelling()))) {
                throw place.refusal(e.reason()).abandon();
              }
              found.add(place, e.reason());
            }
          });
    }
    return found;
  }

  private void add(Place place, String why) {
    if (bad++ == 0) {
      first = place;
      reason = why;
    }
  }

  /** Warns of a few bad rows, gives up on many, and tells whether there are any. */
  boolean report(Problems problems) {
    if (first == null) {
      return false;
    } else if (good <= bad || (bad > 1 && good < GOOD_FOR_EACH * bad)) {
      throw first.refusal(reason).abandon();
    }
    problems.add(
        ProblemKind.IMPORT_DIFFERS
            .at(first.location(), reason)
            .hint(
                "%d of %d rows cannot be read; the spec prints %s under 'rejects'"
                    .formatted(bad, good + bad, bad == 1 ? "it" : "them")));
    return true;
  }
}
