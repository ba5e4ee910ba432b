package dev.millrace.runtime;

import org.apache.flink.table.types.logical.LogicalType;

/** Reads a param's text as its type. */
public final class ParamValues {
  private ParamValues() {}

  /**
   * The value in its default Java class.
   *
   * @throws IllegalArgumentException if the text is not exactly a value of the type
   */
  public static Object parse(String text, LogicalType type) {
    throw new UnsupportedOperationException();
  }
}
