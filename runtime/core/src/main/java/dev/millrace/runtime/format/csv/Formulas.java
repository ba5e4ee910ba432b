package dev.millrace.runtime.format.csv;

import java.util.regex.Pattern;

/** Tells the text that a spreadsheet would run from text that only begins like a formula. */
final class Formulas {
  /** A call of a function, a link to a program, or a reference to another sheet. */
  private static final Pattern REACHES_OUT =
      Pattern.compile("\\p{L}[\\d.]{0,9}\\s{0,9}\\(|\\|.|![$\\p{L}]", Pattern.DOTALL);

  private static final Pattern COMPUTES =
      Pattern.compile(
          "[\\p{L}\\d)\"%]\\s{0,9}[-+*/^&<>=]|^[-+\\s(]*+\\$?[A-Za-z]{1,3}\\$?\\d++[\\s)]*+$|^[-+]\\s*+=");

  /** A number, or digits with a space between them, as in a phone number: no formula has those. */
  private static final Pattern HARMLESS =
      Pattern.compile("[-+][\\d.,]++([eE][-+]?\\d++)?|\\+\\d++ [(\\d][\\d ().-]*+");

  private Formulas() {}

  static boolean wouldRun(String text) {
    int first = 0;
    while (first < text.length() && text.charAt(first) <= ' ') {
      first++;
    }
    if (first >= text.length() - 1) {
      return false;
    }
    return switch (text.charAt(first)) {
      case '=' -> true;
      case '@' -> REACHES_OUT.matcher(text).find();
      case '+', '-' -> {
        String signed = text.substring(first);
        yield !HARMLESS.matcher(signed).matches()
            && (REACHES_OUT.matcher(signed).find() || COMPUTES.matcher(signed).find());
      }
      default -> false;
    };
  }
}
