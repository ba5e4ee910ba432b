package dev.millrace.runtime.format;

import dev.millrace.runtime.format.value.BadValue;
import org.apache.flink.table.data.GenericRowData;

/** Converts the columns of one record that are read, and puts them into their slots. */
@FunctionalInterface
public interface RecordDecoder {
  enum Outcome {
    ROW,
    EMPTY,
    COMMENT
  }

  Outcome decode(byte[] bytes, int from, int to, GenericRowData row) throws BadValue, BrokenInput;
}
