package dev.millrace.runtime.format;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.connector.FlinkOptions;
import dev.millrace.runtime.format.csv.Csv;
import dev.millrace.runtime.format.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.formats.csv.CsvFormatFactory;
import org.apache.flink.formats.json.JsonFormatFactory;
import org.apache.flink.table.api.ValidationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          filesystem | csv       | csv.headr=true                  | csv.headr
          filesystem | csv       | csv.header=maybe                | csv.header has a wrong value
          filesystem | csv       | csv.field-delimiter=ab          | csv.field-delimiter must be one character
          filesystem | csv       | csv.field-delimiter="           | csv.field-delimiter must differ
          filesystem | csv       | csv.quote-character=ab          | csv.quote-character must be one
          filesystem | csv       | csv.null-literal=a,b            | csv.null-literal must not have a delimiter
          filesystem | csv       | csv.array-element-delimiter=    | csv.array-element-delimiter must not be empty
          filesystem | csv       | csv.charset=utf 9               | csv.charset 'utf 9' is not a known encoding
          filesystem | csv       | csv.decimal-separator=;         | csv.decimal-separator must be
          filesystem | csv       | csv.date-format=dd/mm/yyyy      | csv.date-format 'dd/mm/yyyy' does not give a whole date
          filesystem | csv       | csv.date-format=YYYY-MM-dd      | the calendar year is 'y'
          filesystem | csv       | csv.date-format=dd/MM/yy        | a two-digit year has no century
          filesystem | csv       | csv.timestamp-format=yyyyMMddhh | csv.timestamp-format 'yyyyMMddhh' does not give
          filesystem | csv       | csv.ignore-parse-errors=true    | Use 'on-error: reject'
          filesystem | csv       | csv.max-record-size=lots        | csv.max-record-size has a wrong value
          filesystem | json      | json.max-record-size=2gb        | json.max-record-size must be between
          filesystem | json      | json.map-null-key.mode=keep     | json.map-null-key.mode has a wrong value
          filesystem | json      | json.timestamp-format.standard= | json.timestamp-format.standard must be
          filesystem | json      | csv.header=true                 | csv.header
          filesystem | json      | path=                           | path must not be empty
          filesystem | json      | path=a b:c                      | path is neither
          filesystem | flink-csv | path=                           | path must not be empty
          filesystem | json      | source.split-size=0             | source.split-size must be
          filesystem | json      | source.monitor-interval=soon    | source.monitor-interval
          filesystem | json      | source.path.regex-pattern=*.csv | source.path.regex-pattern is not a regular expression
          socket     | csv       | port=0                          | port must be between 1 and 65535
          socket     | csv       | port=http                       | port
          socket     | csv       | hostname=                       | hostname must not be empty
          socket     | csv       | csv.charset=UTF-16              | csv.charset 'UTF-16' cannot be read from a socket
          """)
  void aBadOptionIsNamedWhenTheJobIsPlanned(
      String connector, String format, String option, String message) {
    String[] options =
        connector.equals("socket")
            ? new String[] {"hostname=127.0.0.1", "port=9", option}
            : new String[] {"path=missing", option};
    Endpoint endpoint = new Endpoint(connector, format, Reading.pairs(options));

    Throwable thrown =
        catchThrowable(
            () -> Reading.streaming().source("a", Reading.schema("id INT"), endpoint).explain());

    // The outermost exception only lists the table's options.
    List<Throwable> causes = ExceptionUtils.getThrowableList(thrown.getCause());
    String refusals =
        causes.stream()
            .filter(ValidationException.class::isInstance)
            .map(Throwable::getMessage)
            .collect(joining("\n"));
    assertThat(FlinkOptions.inSpecWords(endpoint, refusals))
        .contains(message)
        .doesNotContain("millrace-");
  }

  @Test
  void everyOptionOfFlinksFormatsIsTaken() {
    assertThat(keys(new Csv().options()))
        .containsAll(keys(new CsvFormatFactory().optionalOptions()));
    assertThat(keys(new Json().options()))
        .containsAll(keys(new JsonFormatFactory().optionalOptions()));
  }

  @Test
  void everyOptionIsInTheManual() throws IOException {
    String manual = Files.readString(Path.of("../../docs/formats.md"));

    for (TextFormat format : List.of(new Csv(), new Json())) {
      assertThat(keys(format.options())).allSatisfy(key -> assertThat(manual).contains(key + "`"));
    }
  }

  private static List<String> keys(Set<ConfigOption<?>> options) {
    return options.stream().map(ConfigOption::key).toList();
  }
}
