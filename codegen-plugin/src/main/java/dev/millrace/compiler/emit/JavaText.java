package dev.millrace.compiler.emit;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.WordUtils;
import org.apache.commons.text.translate.JavaUnicodeEscaper;

/** Writes users' text into Java so that it stays text. */
final class JavaText {
  private static final int DOC_WIDTH = 92;

  private JavaText() {}

  static String literal(String text) {
    return '"' + escaped(text).replace("\"", "\\\"") + '"';
  }

  /** The lines of a text block, with its quotes. */
  static List<String> block(String text) {
    String body =
        Stream.of(text.split("\n", -1))
            .map(line -> escaped(line).replace("\"", "\\\"").replaceFirst(" $", "\\\\s"))
            .collect(joining("\n"));
    return List.of(("\"\"\"\n" + body + "\"\"\"").split("\n", -1));
  }

  /** Text for a comment, which javac, javadoc and a browser all show as it is. */
  static String doc(String text) {
    String safe =
        text.replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("@", "&#64;")
            .replace("\\", "&#92;")
            .replace("*/", "*&#47;")
            .replaceAll("[\\s\\p{C}]+", " ");
    return WordUtils.wrap(safe.strip(), DOC_WIDTH, "\n", false);
  }

  /** The same source, for a project that does not compile it as UTF-8. */
  static String ascii(String source) {
    return JavaUnicodeEscaper.above(0x7F).translate(source);
  }

  /** Invisible characters are spelled out, so that a reviewer sees them. */
  private static String escaped(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            point -> {
              String character = Character.toString(point);
              boolean isPlain =
                  point == ' ' || (point != '\\' && !character.matches("[\\p{C}\\p{Z}]"));
              out.append(
                  isPlain
                      ? character
                      : point == 0x7F ? "\\177" : StringEscapeUtils.escapeJava(character));
            });
    return out.toString();
  }
}
