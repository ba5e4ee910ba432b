package dev.millrace.runtime.format.json;

import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.ValueParser;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;

/** Reads a type without parts: from a string as the options spell it, or from a JSON literal. */
record Scalar(ValueParser strings, ValueParser literals) {
  static Scalar of(LogicalType type, Spelling spelling) {
    return new Scalar(
        new ValueParser(type, spelling), new ValueParser(type, spelling.withDecimalPoint()));
  }

  /** Bytes are Base64, which a number may look like by chance. */
  static boolean takesAnyLiteral(LogicalType type) {
    return !JsonText.hasParts(type) && !type.is(LogicalTypeFamily.BINARY_STRING);
  }
}
