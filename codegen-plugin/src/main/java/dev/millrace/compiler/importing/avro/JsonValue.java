package dev.millrace.compiler.importing.avro;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.runtime.format.json.Jackson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A JSON value with its place.
 *
 * @param token its first
 * @param text that of a single value
 */
record JsonValue(
    JsonToken token,
    Location location,
    String text,
    List<JsonValue> items,
    Map<String, JsonValue> members) {
  /** Avro's own parser allows comments. */
  private static final JsonFactory FACTORY =
      Jackson.FACTORY.rebuild().enable(JsonReadFeature.ALLOW_JAVA_COMMENTS).build();

  static JsonValue of(SourceFile file) {
    try (JsonParser json = FACTORY.createParser(file.text().toCharArray())) {
      if (json.nextToken() == null) {
        throw ProblemKind.CANNOT_IMPORT.at(file.start(), "the file is empty").abandon();
      }
      JsonValue root = read(json, file);
      if (json.nextToken() != null) {
        throw read(json, file).wrong("there is more text after the schema");
      }
      return root;
    } catch (JsonProcessingException e) {
      long offset = e.getLocation() == null ? 0 : e.getLocation().getCharOffset();
      int at = (int) Math.max(0, Math.min(offset, file.text().length()));
      throw ProblemKind.CANNOT_IMPORT
          .at(new Location(file, at, at), "this is not valid JSON: " + Jackson.reason(e))
          .abandon();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonValue read(JsonParser json, SourceFile file) throws IOException {
    JsonToken token = json.currentToken();
    int start = (int) json.currentTokenLocation().getCharOffset();
    String text = token.isScalarValue() ? json.getText() : "";
    Location location =
        new Location(file, start, Math.max(start, (int) json.currentLocation().getCharOffset()));
    List<JsonValue> items = new ArrayList<>();
    Map<String, JsonValue> members = new LinkedHashMap<>();
    while (token == JsonToken.START_ARRAY && json.nextToken() != JsonToken.END_ARRAY) {
      items.add(read(json, file));
    }
    for (String key; token == JsonToken.START_OBJECT && (key = json.nextFieldName()) != null; ) {
      json.nextToken();
      members.put(key, read(json, file));
    }
    return new JsonValue(token, location, text, items, members);
  }

  boolean isArray() {
    return token == JsonToken.START_ARRAY;
  }

  boolean isObject() {
    return token == JsonToken.START_OBJECT;
  }

  /** The text of a member, or nothing. */
  String text(String key) {
    return Optional.ofNullable(members.get(key))
        .filter(member -> member.token != JsonToken.VALUE_NULL)
        .map(JsonValue::text)
        .orElse("");
  }

  JsonValue required(String key) {
    JsonValue member = members.get(key);
    if (member == null) {
      throw wrong("'" + key + "' is missing here");
    }
    return member;
  }

  /** A member that is a whole number. */
  int count(String key) {
    JsonValue member = required(key);
    if (!member.text.matches("[0-9]{1,9}")) {
      throw member.wrong("'" + key + "' takes a whole number");
    }
    return Integer.parseInt(member.text);
  }

  Abandoned wrong(String message) {
    return ProblemKind.CANNOT_IMPORT.at(location, message).abandon();
  }
}
