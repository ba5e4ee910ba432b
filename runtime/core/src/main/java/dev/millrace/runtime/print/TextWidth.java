package dev.millrace.runtime.print;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The room that text takes in a terminal. */
public final class TextWidth {
  private static final Pattern CHARACTER = Pattern.compile("\\X");

  /**
   * East Asian scripts and their signs, and emoji. A cluster hides ICU from a job, with the
   * planner.
   */
  private static final Pattern WIDE =
      Pattern.compile(
          "[\\u1100-\\u115f\\u2e80-\\u303e\\u3041-\\ua4cf\\uac00-\\ud7a3\\uf900-\\ufaff\\ufe30-\\ufe6f\\uff01-\\uff60\\uffe0-\\uffe6"
              + "\\u231a\\u231b\\u2614\\u2615\\u26a1\\u2705\\u2728\\u274c\\u2753-\\u2757\\u2b50"
              + "\\x{1f1e6}-\\x{1f64f}\\x{1f680}-\\x{1faff}\\x{20000}-\\x{3fffd}]");

  private TextWidth() {}

  public static int of(String text) {
    return CHARACTER
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .mapToInt(TextWidth::ofOne)
        .sum();
  }

  /** Of a letter with its marks, or of an emoji with its modifiers. */
  private static int ofOne(String character) {
    int first = character.codePointAt(0);
    if (WIDE.matcher(character).lookingAt()) {
      return 2;
    }
    int type = Character.getType(first);
    return type == Character.FORMAT || type == Character.NON_SPACING_MARK ? 0 : 1;
  }
}
