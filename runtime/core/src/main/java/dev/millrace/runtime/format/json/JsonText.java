package dev.millrace.runtime.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import dev.millrace.runtime.format.value.TextParser;
import dev.millrace.runtime.format.value.ValueParser;
import dev.millrace.runtime.format.value.ValuePrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;

/** A value of any type as one piece of text, such as a cell or a key: JSON if it has parts. */
public final class JsonText {
  private JsonText() {}

  public static boolean hasParts(LogicalType type) {
    return !type.getChildren().isEmpty()
        || type.isAnyOf(LogicalTypeRoot.ROW, LogicalTypeRoot.VARIANT);
  }

  public static TextParser parser(LogicalType type, Spelling spelling) {
    if (!hasParts(type)) {
      return new ValueParser(type, spelling);
    }
    JsonValueParser parser = JsonValueParser.of(type, spelling, false);
    return (chars, from, to) -> {
      try (JsonParser json = Jackson.FACTORY.createParser(chars, from, to - from)) {
        Object value = json.nextToken() == null ? null : parser.parse(json);
        if (json.nextToken() != null) {
          throw new BadValue(
              BadValue.show(new String(chars, from, to - from)) + " is more than one JSON value");
        }
        return value;
      } catch (JsonProcessingException e) {
        throw Jackson.invalid(new String(chars, from, to - from), e);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  public static ValuePrinter printer(LogicalType type, Spelling spelling) {
    if (!hasParts(type)) {
      return ValuePrinter.of(type, spelling);
    }
    JsonValuePrinter printer = JsonValuePrinter.of(type, spelling, Nulls.KEPT);
    return value -> {
      StringWriter text = new StringWriter();
      try (JsonGenerator json = Jackson.FACTORY.createGenerator(text)) {
        printer.print(value, json);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return text.toString();
    };
  }
}
