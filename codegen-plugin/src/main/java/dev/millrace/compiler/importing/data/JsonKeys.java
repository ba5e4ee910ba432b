package dev.millrace.compiler.importing.data;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.millrace.compiler.lower.Limits;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.format.RecordFormat;
import dev.millrace.runtime.format.RecordScanner;
import dev.millrace.runtime.format.json.Jackson;
import dev.millrace.runtime.format.value.BadValue;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The keys of the outermost objects, in the order in which they first appear. */
final class JsonKeys {
  private final DataSet data;
  private final Problems problems;
  private final JsonShape.Survey survey;
  private final Map<String, JsonShape> shapes = new LinkedHashMap<>();
  private final Set<String> leftOut = new HashSet<>();
  private long objects;

  JsonKeys(DataSet data, Problems problems) {
    this.data = data;
    this.problems = problems;
    this.survey = new JsonShape.Survey(Values.of(data.format()));
  }

  Map<String, JsonShape> find() {
    RecordFormat reader = data.format().reader();
    do {
      survey.isStale = false;
      objects = 0;
      for (DataFile file : data.files()) {
        file.eachRecord(
            reader,
            DataFile.NO_COLUMNS,
            (record, decoder) -> {
              // A bad record must not shape the columns. It is reported when they are checked.
              if (isOneObject(record)) {
                add(record, new Place(file, record.line()));
              }
            });
      }
    } while (survey.isStale);
    return shapes;
  }

  long objects() {
    return objects;
  }

  private void add(RecordScanner record, Place place) throws IOException {
    objects++;
    try (JsonParser json = parser(record)) {
      json.nextToken();
      for (String key; (key = json.nextFieldName()) != null; ) {
        json.nextToken();
        if (shapes.containsKey(key) || admits(key, place)) {
          shapes.computeIfAbsent(key, unused -> new JsonShape(survey, 0)).add(json, place);
        } else {
          json.skipChildren();
        }
      }
    }
  }

  private boolean admits(String key, Place place) {
    if (shapes.size() + leftOut.size() >= Limits.MOST_COLUMNS && !leftOut.contains(key)) {
      throw ProblemKind.CANNOT_IMPORT
          .at(place.location(), "the objects have more than %d keys".formatted(Limits.MOST_COLUMNS))
          .hint(
              "if the keys are data, such as ids, write an object for each with its id as a value")
          .abandon();
    } else if (Text.canBeName(key)) {
      return true;
    } else if (leftOut.add(key)) {
      problems.add(
          ProblemKind.IMPORT_DIFFERS.at(
              place.file().locate(place.line(), key),
              "the key %s is left out, since it cannot be a column's name"
                  .formatted(BadValue.show(key))));
    }
    return false;
  }

  private static boolean isOneObject(RecordScanner record) throws IOException {
    try (JsonParser json = parser(record)) {
      if (json.nextToken() != JsonToken.START_OBJECT) {
        return false;
      }
      for (int depth = 1; depth > 0; ) {
        JsonToken token = json.nextToken();
        json.finishToken();
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
      }
      return json.nextToken() == null;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private static JsonParser parser(RecordScanner record) throws IOException {
    return Jackson.FACTORY.createParser(
        record.buffer(), record.start(), record.end() - record.start());
  }
}
