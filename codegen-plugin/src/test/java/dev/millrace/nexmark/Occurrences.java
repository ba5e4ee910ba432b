package dev.millrace.nexmark;

import org.apache.flink.table.functions.ScalarFunction;

/** The user's function of Nexmark's query 14: how often a letter is in a text. */
public final class Occurrences extends ScalarFunction {
  public long eval(String text, String letter) {
    return text == null ? 0 : text.codePoints().filter(c -> c == letter.codePointAt(0)).count();
  }
}
