package dev.millrace.runtime.format.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Random;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The second column is the decimal separator or the pattern that the user gave, if any. */
class ValueParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          INT              |                   | 007                       | 7
          INT              |                   | −12                       | -12
          INT              |                   | 12.00                     | 12
          INT              |                   | 1e3                       | 1000
          INT              | .                 | 1.000                     | 1
          INT              | .                 | 1,234,567                 | 1234567
          INT              | ,                 | 1.000                     | 1000
          BIGINT           |                   | -9223372036854775808      | -9223372036854775808
          DECIMAL(5, 2)    |                   | .5                        | 0.50
          DECIMAL(5, 2)    |                   | 999.9900                  | 999.99
          DECIMAL(5, 2)    |                   | 1E+2                      | 100.00
          DECIMAL(2, 2)    |                   | 0.25                      | 0.25
          DECIMAL(9, 2)    | ,                 | 1 234,5                   | 1234.50
          DOUBLE           |                   | -inf                      | -Infinity
          BOOLEAN          |                   | N                         | false
          VARCHAR(2)       |                   | 🏿李                      | 🏿李
          DATE             |                   | 2024.03.04                | 2024-03-04
          DATE             |                   | 2024-03-04 00:00:00       | 2024-03-04
          DATE             | dd/MM/yyyy        | 3/4/2024                  | 2024-04-03
          DATE             | d MMM yyyy        | 3 APR 2024                | 2024-04-03
          DATE             | yyyyMMdd          | 20240403                  | 2024-04-03
          TIME(0)          |                   | 12:30 am                  | 00:30:00
          TIMESTAMP(3)     |                   | 2024-03-04                | 2024-03-04 00:00:00
          TIMESTAMP(3)     |                   | 2024-03-04T10:00:00,5     | 2024-03-04 10:00:00.5
          TIMESTAMP(0)     | M/d/yyyy h:mm a   | 3/4/2024 1:05 PM          | 2024-03-04 13:05:00
          TIMESTAMP_LTZ(3) |                   | 2024-07-01 12:00:00       | 2024-07-01 10:00:00Z
          TIMESTAMP_LTZ(3) |                   | 2024-07-01 12:00:00 -0330 | 2024-07-01 15:30:00Z
          TIMESTAMP_LTZ(3) |                   | 2024-07-01 12:00:00 UTC   | 2024-07-01 12:00:00Z
          """)
  void reads(String type, String option, String text, String expected) throws BadValue {
    Object value = new ValueParser(type(type), spelling(option)).parse(text);

    assertThat(ValuePrinter.of(type(type), spelling(null)).print(value)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          TINYINT          |            | 128                      | is out of range for TINYINT
          BIGINT           |            | 9223372036854775808      | is out of range
          BIGINT           |            | 1e999999999              | is out of range
          BIGINT           |            | 1.23457E+15              | may have lost digits
          INT              |            | 1e-999999999             | is not a whole number
          INT              |            | 1,000                    | csv.decimal-separator
          INT              | .          | 1,00                     | is not a number when csv.decimal-separator is '.'
          INT              |            | -                        | is not a number
          INT              |            | 0x10                     | is not a number
          DOUBLE           | ,          | 4.5                      | is not a number when csv.decimal-separator is ','
          DOUBLE           |            | 1d                       | is not a number
          DOUBLE           |            | 12%                      | is not a number
          DOUBLE           |            | 1e400                    | is out of range
          FLOAT            |            | 1e-60                    | is out of range
          DECIMAL(5, 2)    |            | 1000                     | is out of range
          DECIMAL(5, 2)    |            | 1e999999999              | is out of range
          DECIMAL(5, 2)    |            | 0.125                    | has more decimals than DECIMAL(5, 2) keeps
          BOOLEAN          |            | 2                        | is not a BOOLEAN
          VARCHAR(2)       |            | abc                      | is too long for VARCHAR(2)
          BYTES            |            | a*                       | is not Base64
          DATE             |            | 2023-02-29               | is not a real DATE
          DATE             | dd/MM/yyyy | 30/02/2024               | is not a real DATE
          DATE             | dd/MM/yyyy | 03/04/24                 | does not match csv.date-format
          DATE             |            | 24-03-04                 | csv.date-format
          DATE             |            | 45355                    | is a number
          DATE             |            | 2024-03-04 10:00         | has a time of day
          TIME(0)          |            | 24:00:00                 | is not a real TIME(0)
          TIMESTAMP(3)     |            | 2024-03-04T10:00:00Z     | declare a TIMESTAMP_LTZ
          TIMESTAMP(3)     |            | 2024-03-04 10:00:00.1234 | declare a higher precision
          TIMESTAMP_LTZ(3) |            | 2024-03-31 02:30:00      | clocks in Europe/Berlin skip that time
          TIMESTAMP_LTZ(3) |            | 2024-10-27 02:30:00      | show that time twice
          """)
  void refuses(String type, String option, String text, String reason) {
    assertThatThrownBy(() -> new ValueParser(type(type), spelling(option)).parse(text))
        .isInstanceOf(BadValue.class)
        .hasMessageStartingWith("'" + text + "' ")
        .hasMessageContaining(reason);
  }

  private static LogicalType type(String name) {
    return LogicalTypeParser.parse(name, ValueParserTest.class.getClassLoader());
  }

  @Test
  void timestampsArePrintedAsTheJdkPrintsThem() throws BadValue {
    ValuePrinter printer = ValuePrinter.of(type("TIMESTAMP(9)"), spelling(null));
    Random random = new Random(1);
    for (int round = 0; round < 5000; round++) {
      int nanos = random.nextInt(1000) * (int) Math.pow(10, random.nextInt(7));
      LocalDateTime time =
          LocalDateTime.ofEpochSecond(
              random.nextLong(-70_000_000_000L, 300_000_000_000L), nanos, ZoneOffset.UTC);

      assertThat(printer.print(TimestampData.fromLocalDateTime(time)))
          .isEqualTo(DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' '));
    }
  }

  private static Spelling spelling(String option) {
    boolean isSeparator = option != null && option.length() == 1;
    String pattern = isSeparator ? null : option;
    return new Spelling(
        "csv",
        "UTF-8",
        isSeparator ? option.charAt(0) : null,
        pattern,
        pattern,
        ZoneId.of("Europe/Berlin"),
        false,
        false);
  }
}
