package dev.millrace.testkit.script;

import java.util.List;
import java.util.Locale;

/**
 * What a relation or sink must hold. A column that a row leaves out is not compared.
 *
 * @param key the target as the test file spells it
 */
public record Expectation(Target target, String key, Form form, List<TextRow> rows, int line) {
  /** What is compared. */
  public enum Form {
    /** The table that the changes add up to. */
    ROWS,
    CHANGES;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
