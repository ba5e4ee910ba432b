package dev.millrace.runtime.format.csv;

import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.ValueParser;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Reads the value in a cell. */
@FunctionalInterface
interface CellParser {
  @Nullable Object parse(char[] chars, int from, int to) throws BadValue;

  static CellParser of(LogicalType type, CsvOptions options) {
    return new ValueParser(type, options.spelling())::parse;
  }
}
