package dev.millrace.runtime.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.millrace.runtime.format.value.BadValue;
import java.io.IOException;
import java.io.StringWriter;
import java.util.regex.Pattern;

/** Jackson as Millrace sets it up. */
public final class Jackson {
  /** Python writes NaN bare, and Flink's own format takes a raw tab in a string. */
  public static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
          .disable(JsonFactory.Feature.CHARSET_DETECTION)
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .rootValueSeparator((String) null)
          .build();

  /** Where Jackson's messages go on about its own settings. */
  private static final Pattern JARGON =
      Pattern.compile(
          "(?s)( \\((for|start marker|not recognized as one since)|, from `|: enable `|\\n).*");

  private Jackson() {}

  /** The value that the parser stands at as compact JSON, with numbers spelled as they were. */
  static String copyValue(JsonParser json) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = FACTORY.createGenerator(text)) {
      int depth = 0;
      for (JsonToken token = json.currentToken(); ; token = json.nextToken()) {
        if (token.isNumeric()) {
          copy.writeNumber(json.getText());
        } else {
          copy.copyCurrentEvent(json);
        }
        depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
        if (depth == 0) {
          break;
        }
      }
    }
    return text.toString();
  }

  static BadValue invalid(String text, JsonProcessingException cause) {
    return new BadValue(BadValue.show(text) + " is not valid JSON: " + reason(cause));
  }

  public static String reason(JsonProcessingException cause) {
    return JARGON.matcher(cause.getOriginalMessage()).replaceFirst("");
  }
}
