package dev.millrace.compiler.importing.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.compiler.problem.Problems;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** What has been found under one key, or in one array, of all the objects in JSON files. */
final class JsonShape {
  /** What lies deeper is kept as its JSON text. */
  private static final int MAX_DEPTH = 12;

  /** With more keys than this, an object's keys are data. */
  private static final int MAX_FIELDS = 200;

  private static final int MAX_SHAPES = 20_000;

  /** Keys that are data by their looks: numbers, dates and UUIDs, and those that name nothing. */
  private static final Pattern NO_FIELD =
      Pattern.compile(
          "(?s)[\\d:T./ -]*|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}|.*\\p{Cc}.*|.{121,}");

  /** What all shapes of one table share. */
  static final class Survey {
    private final Supplier<Values> blank;
    private int shapes;

    /** Whether values have been forgotten, so that the files must be read again. */
    boolean isStale;

    Survey(Supplier<Values> blank) {
      this.blank = blank;
    }
  }

  private final Survey survey;
  private final int depth;
  private final Map<String, JsonShape> fields = new LinkedHashMap<>();
  private @Nullable Values scalars;
  private @Nullable JsonShape elements;
  private @Nullable JsonShape entries;
  private boolean hasObjects;
  private boolean isTooDeep;

  JsonShape(Survey survey, int depth) {
    this.survey = survey;
    this.depth = depth;
    survey.shapes++;
  }

  /** Takes the value that the parser stands at, and leaves the parser at its last token. */
  void add(JsonParser json, Place place) throws IOException {
    JsonToken token = json.currentToken();
    if (token.isStructStart() && depth >= MAX_DEPTH) {
      isTooDeep = true;
      json.skipChildren();
    } else if (token == JsonToken.START_OBJECT) {
      hasObjects = true;
      for (String key; (key = json.nextFieldName()) != null; ) {
        json.nextToken();
        under(key).add(json, place);
      }
    } else if (token == JsonToken.START_ARRAY) {
      elements = elements == null ? new JsonShape(survey, depth + 1) : elements;
      while (json.nextToken() != JsonToken.END_ARRAY) {
        elements.add(json, place);
      }
    } else if (token != JsonToken.VALUE_NULL) {
      scalars = scalars == null ? survey.blank.get() : scalars;
      if (token == JsonToken.VALUE_STRING) {
        scalars.add(json.getText(), place);
      } else {
        scalars.addLiteral(json.getText(), place);
      }
    }
  }

  private JsonShape under(String key) {
    if (entries == null
        && !fields.containsKey(key)
        && (fields.size() >= MAX_FIELDS
            || survey.shapes >= MAX_SHAPES
            || NO_FIELD.matcher(key).matches())) {
      survey.isStale |= !fields.isEmpty();
      fields.clear();
      entries = new JsonShape(survey, depth + 1);
    }
    return entries != null
        ? entries
        : fields.computeIfAbsent(key, unused -> new JsonShape(survey, depth + 1));
  }

  private boolean isMixed() {
    return (scalars == null ? 0 : 1) + (elements == null ? 0 : 1) + (hasObjects ? 1 : 0) > 1;
  }

  /** The single values in it that will be given a type. */
  Stream<Values> leaves() {
    if (isTooDeep || isMixed()) {
      return Stream.empty();
    }
    return scalars != null
        ? Stream.of(scalars)
        : Stream.concat(
                fields.values().stream(),
                Stream.concat(Stream.ofNullable(elements), Stream.ofNullable(entries)))
            .flatMap(JsonShape::leaves);
  }

  /**
   * Works out the type.
   *
   * @param path the keys that lead here
   * @param remarks gets the comments for the column
   */
  LogicalType type(String path, Conventions conventions, List<String> remarks, Problems problems) {
    Guess guess;
    if (isTooDeep || isMixed()) {
      guess =
          Guess.text(
              (isTooDeep ? "nested deeply" : "values of several kinds") + ", kept as JSON text");
    } else if (elements != null) {
      return new ArrayType(elements.type(path + "[]", conventions, remarks, problems));
    } else if (entries != null) {
      return new MapType(
          VarCharType.STRING_TYPE, entries.type(path + "[]", conventions, remarks, problems));
    } else if (!fields.isEmpty()) {
      List<RowType.RowField> row = new ArrayList<>();
      fields.forEach(
          (key, shape) ->
              row.add(
                  new RowType.RowField(
                      key, shape.type(path + "." + key, conventions, remarks, problems))));
      return new RowType(row);
    } else if (hasObjects) {
      guess = Guess.text("objects without keys, kept as JSON text");
    } else {
      guess = conventions.guess(scalars == null ? survey.blank.get() : scalars);
    }
    guess
        .explain(path, problems)
        .forEach(remark -> remarks.add(depth == 0 ? remark : path + ": " + remark));
    return guess.type();
  }
}
