package dev.millrace.testkit.script;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.format.json.JsonText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonFactory;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonParser;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.core.JsonToken;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Spells rows as a test file has them, on one line. */
public final class YamlText {
  /** What YAML gives back as it is, inside braces too. */
  private static final Pattern PLAIN =
      Pattern.compile(
          "(?!(null|Null|NULL)$)-?[\\p{L}\\p{N}](?:[\\p{L}\\p{M}\\p{N} ._+/@-]|:(?=[0-9]))*+(?<! )");

  private static final Pattern NEEDS_ESCAPE = Pattern.compile("[\\p{C}\\p{Z}&&[^ ]]");

  private YamlText() {}

  public static String row(Columns columns, TextRow row) {
    return row.cells().entrySet().stream()
        .map(
            cell ->
                scalar(cell.getKey()) + ": " + value(columns.type(cell.getKey()), cell.getValue()))
        .collect(joining(", ", "{", "}"));
  }

  public static String value(LogicalType type, @Nullable String text) {
    if (text == null || !JsonText.hasParts(type)) {
      return text == null ? "null" : scalar(text);
    }
    try (JsonParser json = new JsonFactory().createParser(text)) {
      json.nextToken();
      return nested(json);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String nested(JsonParser json) throws IOException {
    JsonToken first = json.currentToken();
    if (!first.isStructStart()) {
      // In a VARIANT, only the quotes tell text from a number.
      boolean seemsLiteral = first == JsonToken.VALUE_STRING && isLiteral(json.getText());
      return first == JsonToken.VALUE_NULL
          ? "null"
          : seemsLiteral ? quoted(json.getText()) : scalar(json.getText());
    }
    StringJoiner parts =
        first == JsonToken.START_ARRAY
            ? new StringJoiner(", ", "[", "]")
            : new StringJoiner(", ", "{", "}");
    while (!json.nextToken().isStructEnd()) {
      String key = "";
      if (first == JsonToken.START_OBJECT) {
        key = scalar(json.getText()) + ": ";
        json.nextToken();
      }
      parts.add(key + nested(json));
    }
    return parts.toString();
  }

  /** Whether JSON has this as a number or a truth. */
  public static boolean isLiteral(String text) {
    return text.matches("true|false|-?(0|[1-9][0-9]*)(\\.[0-9]+)?([eE][-+]?[0-9]+)?");
  }

  private static String scalar(String text) {
    return PLAIN.matcher(text).matches() ? text : quoted(text);
  }

  private static String quoted(String text) {
    if (text.contains("\"") && !NEEDS_ESCAPE.matcher(text).find()) {
      return "'" + text.replace("'", "''") + "'";
    }
    return NEEDS_ESCAPE
        .matcher(
            ('"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .replace("\n", "\\n")
                .replace("\t", "\\t"))
        .replaceAll(
            found -> {
              int point = found.group().codePointAt(0);
              return (Character.isBmpCodePoint(point) ? "\\\\u%04X" : "\\\\U%08X").formatted(point);
            });
  }
}
