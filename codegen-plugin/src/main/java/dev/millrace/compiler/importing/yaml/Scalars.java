package dev.millrace.compiler.importing.yaml;

import static java.util.stream.Collectors.joining;

import java.util.regex.Pattern;

/** Decides how one text can be spelled in YAML. */
final class Scalars {
  /** What YAML would take for its own syntax, drop, or read as no value. */
  private static final Pattern NOT_PLAIN =
      Pattern.compile(
          "^[ \\[\\]{},#&*!|>'\"%@`?:]|^-( |$)|^(---|\\.\\.\\.)|: | #|[ :]$|^(|~|null|Null|NULL|<<)$");

  private static final Pattern ENDS_IN_FLOW = Pattern.compile("[\\[\\]{},?]");

  private Scalars() {}

  static boolean canBePlain(String text) {
    return !NOT_PLAIN.matcher(text).find() && text.codePoints().allMatch(Scalars::isVisible);
  }

  /** The reader takes an open quote or bracket before a comma for a value that was cut short. */
  static boolean canBePlainInFlow(String text) {
    return canBePlain(text)
        && !ENDS_IN_FLOW.matcher(text).find()
        && count(text, '\'') % 2 == 0
        && count(text, '(') == count(text, ')')
        && !text.contains("<");
  }

  /** Whether a {@code |} block gives the text back, and shows all of it. */
  static boolean canBeBlock(String text) {
    return text.strip().contains("\n")
        && !Character.isWhitespace(text.charAt(0))
        && !text.endsWith("\n\n")
        && text.lines().noneMatch(line -> !line.isEmpty() && line.isBlank())
        && text.codePoints().allMatch(point -> point == '\n' || point == '\t' || isVisible(point));
  }

  static String onOneLine(String text) {
    return canBePlain(text) ? text : quoted(text);
  }

  static String quoted(String text) {
    return text.codePoints().mapToObj(Scalars::escaped).collect(joining("", "\"", "\""));
  }

  /** A comment has no escapes, so what could end it or break the file becomes a space. */
  static String inComment(String text) {
    return text.codePoints()
        .mapToObj(point -> isVisible(point) ? Character.toString(point) : " ")
        .collect(joining())
        .stripTrailing();
  }

  private static String escaped(int point) {
    return switch (point) {
      case '"' -> "\\\"";
      case '\\' -> "\\\\";
      case '\n' -> "\\n";
      case '\r' -> "\\r";
      case '\t' -> "\\t";
      default ->
          isVisible(point)
              ? Character.toString(point)
              : (Character.isBmpCodePoint(point) ? "\\u%04X" : "\\U%08X").formatted(point);
    };
  }

  private static boolean isVisible(int point) {
    return switch (Character.getType(point)) {
      case Character.CONTROL,
          Character.FORMAT,
          Character.SURROGATE,
          Character.UNASSIGNED,
          Character.LINE_SEPARATOR,
          Character.PARAGRAPH_SEPARATOR ->
          false;
      case Character.SPACE_SEPARATOR -> point == ' ';
      default -> true;
    };
  }

  private static long count(String text, char wanted) {
    return text.chars().filter(found -> found == wanted).count();
  }
}
