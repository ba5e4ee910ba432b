package dev.millrace.compiler.importing.script;

import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Tells time attributes by their types. */
final class Times {
  private Times() {}

  static boolean isEventTime(LogicalType type) {
    return type.is(LogicalTypeFamily.TIMESTAMP) && LogicalTypeChecks.isRowtimeAttribute(type);
  }

  static boolean isProcessingTime(LogicalType type) {
    return type.is(LogicalTypeFamily.TIMESTAMP) && LogicalTypeChecks.isProctimeAttribute(type);
  }
}
