package dev.millrace.runtime.explain;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Takes the text literals out of Flink's descriptions while those are reworded, so that a user's
 * text is never read as a bracket, a name or a function.
 */
final class Literals {
  /** What stands for a literal: its number between two characters that Unicode leaves unused. */
  static final String MASK = "\uFDD0\\d+\uFDD1";

  private static final Pattern MASKED = Pattern.compile(MASK);

  /**
   * Flink 2.2.1 does not double a quote inside a literal of a Calc, so one ends where what follows
   * could follow an expression. {@code 'w$} is its name for a window.
   */
  private static final Pattern LITERAL =
      Pattern.compile(
          "(?s)_UTF-16LE'((?:[^']++|'')*+)'|(?<=[ (\\[{,=.])'(?!w\\$\\))(.*?)'"
              + "(?=, |[)\\]]+(?:$|[,) \\]:])|\\.\\.|:[A-Z]| \\}| [-+*/=<>|]+ | (?:AS|AND|OR|IS) )");

  private final List<String> texts = new ArrayList<>();

  String mask(String description) {
    return LITERAL
        .matcher(description)
        .replaceAll(
            found -> {
              String text =
                  found.group(1) != null ? found.group(1).replace("''", "'") : found.group(2);
              if (!texts.contains(text)) {
                texts.add(text);
              }
              return "\uFDD0" + texts.indexOf(text) + "\uFDD1";
            });
  }

  String unmask(String text) {
    return MASKED
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement("'" + valueOf(found.group()) + "'"));
  }

  /** The text of a masked literal. Anything else stays as it is. */
  String valueOf(String masked) {
    return MASKED.matcher(masked).matches()
        ? texts.get(Integer.parseInt(masked.substring(1, masked.length() - 1)))
        : masked;
  }

  /** The texts of the literals in an expression. */
  List<String> in(String expression) {
    return MASKED.matcher(expression).results().map(found -> valueOf(found.group())).toList();
  }
}
