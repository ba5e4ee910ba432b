package dev.millrace.runtime.format.value;

import org.jspecify.annotations.Nullable;

/** Reads a value, in Flink's internal form, from text. */
@FunctionalInterface
public interface TextParser {
  @Nullable Object parse(char[] chars, int from, int to) throws BadValue;

  default @Nullable Object parse(String text) throws BadValue {
    return parse(text.toCharArray(), 0, text.length());
  }
}
