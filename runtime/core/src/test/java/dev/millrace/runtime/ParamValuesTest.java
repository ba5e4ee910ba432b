package dev.millrace.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.Random;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParamValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          STRING                  | ' a b '                   | ' a b '
          VARCHAR(2)              | 苹果                      | 苹果
          BOOLEAN                 | TRUE                      | true
          TINYINT                 | -128                      | -128
          SMALLINT                | +12                       | 12
          INT                     | ' 0123 '                  | 123
          BIGINT                  | 9223372036854775807       | 9223372036854775807
          FLOAT                   | 4.5                       | 4.5
          DOUBLE                  | 1e-3                      | 0.001
          DECIMAL(5, 2)           | 100                       | 100.00
          DECIMAL(2, 2)           | 0                         | 0.00
          DATE                    | 2024-02-29                | 2024-02-29
          TIME(3)                 | 10:00:01.250              | 10:00:01.250
          TIMESTAMP(0)            | 2024-03-10 10:00:01       | 2024-03-10T10:00:01
          TIMESTAMP_LTZ(3)        | 2024-03-10T10:00:00+08:00 | 2024-03-10T02:00:00Z
          INTERVAL DAY TO SECOND  | 1 min                     | PT1M
          INTERVAL YEAR TO MONTH  | P1Y6M                     | P1Y6M
          """)
  void readsEachTypeIntoItsDefaultClass(String type, String text, String expected) {
    assertThat(parse(text, type))
        .isInstanceOf(typeOf(type).getDefaultConversion())
        .hasToString(expected);
  }

  @Test
  void readsBytesAsHexadecimal() {
    assertThat(parse("00fF", "BYTES")).isEqualTo(new byte[] {0, -1});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          VARCHAR(2)              | abc                   | at most 2 characters
          BINARY(1)               | 0000                  | at most 1
          BOOLEAN                 | yes                   | true or false
          TINYINT                 | 128                   | -128 to 127
          INT                     | 3000000000            | whole number
          INT                     | 1.000                 | whole number
          INT                     | ''                    | whole number
          FLOAT                   | 1e39                  | range of FLOAT
          DOUBLE                  | 1e-999                | range of DOUBLE
          DOUBLE                  | 1d                    | such as 4.5
          DOUBLE                  | 4,5                   | such as 4.5
          DOUBLE                  | NaN                   | such as 4.5
          DECIMAL(5, 2)           | 1.234                 | 2 after it
          DECIMAL(5, 2)           | 1000                  | 3 digits before
          DECIMAL(5, 2)           | 1e999999999           | 3 digits before
          DATE                    | 2024-02-30            | a date
          TIME(0)                 | 10:00:00.5            | at most 0 digits
          TIMESTAMP(3)            | 2024-03-10T10:00:00Z  | a timestamp
          TIMESTAMP_LTZ(3)        | 2024-03-10 10:00:00   | with an offset
          INTERVAL DAY TO SECOND  | 5                     | such as 5s
          INTERVAL DAY TO SECOND  | 5 ns                  | whole milliseconds
          INTERVAL YEAR TO MONTH  | P1D                   | years and months
          ARRAY<INT>              | 1                     | cannot be of type
          """)
  void refusesWhatIsNotExactlyAValue(String type, String text, String expected) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parse(text, type))
        .withMessageContaining(expected);
  }

  @Test
  void readsBackWhatJavaPrints() {
    Random random = new Random(7);
    for (int i = 0; i < 200; i++) {
      long whole = random.nextLong();
      double real = random.nextGaussian() * Math.pow(10, random.nextInt(-300, 300));
      BigDecimal decimal = BigDecimal.valueOf(whole, 7);
      Instant instant = Instant.ofEpochMilli(random.nextLong(4_000_000_000_000L));

      assertThat(parse(Long.toString(whole), "BIGINT")).isEqualTo(whole);
      assertThat(parse(Double.toString(real), "DOUBLE")).isEqualTo(real);
      assertThat(parse(decimal.toString(), "DECIMAL(19, 7)")).isEqualTo(decimal);
      assertThat(parse(instant.toString(), "TIMESTAMP_LTZ(3)")).isEqualTo(instant);
    }
  }

  private static Object parse(String text, String type) {
    return ParamValues.parse(text, typeOf(type));
  }

  private static LogicalType typeOf(String type) {
    return LogicalTypeParser.parse(type, ParamValuesTest.class.getClassLoader());
  }
}
