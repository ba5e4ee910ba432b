package dev.millrace.runtime.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.format.RecordLimit;
import dev.millrace.runtime.format.RowShape;
import dev.millrace.runtime.format.SharedOptions;
import dev.millrace.runtime.format.value.BadValue;
import dev.millrace.runtime.format.value.Spelling;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.types.logical.BooleanType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.junit.jupiter.api.Test;

class StencilTest {
  private static final List<String> VALUES =
      List.of(
          "1",
          "-0",
          "12",
          "007",
          "1.50",
          "1.",
          "-",
          "1e3",
          "2147483648",
          "null",
          "nul",
          "true",
          "false",
          "NaN",
          "\"\"",
          "\"7\"",
          "\"abcd\"",
          "\"a long piece of text\"",
          "\"a\\\"b\"",
          "\"é\"",
          "\"\t\"",
          "\"}\"",
          "\"open",
          "[1]",
          "{\"n\":2}",
          "",
          "1 ",
          "1,\"n\":2");
  private static final JsonOptions OPTIONS =
      new JsonOptions(
          new SharedOptions(
              "rows",
              new Spelling("json", "UTF-8", null, null, null, ZoneOffset.UTC, false, false),
              new RecordLimit(1000, "limit")),
          false,
          Nulls.KEPT);
  private static final List<String> KEYS = List.of("n", "t", "d", "b", "other", "N");

  @Test
  void aRecordIsReadTheSameWhateverCameBeforeIt() throws Exception {
    Random random = new Random(1);
    int good = 0;
    for (int file = 0; file < 300; file++) {
      List<String> keys = new ArrayList<>(KEYS);
      Collections.shuffle(keys, random);
      String layout =
          keys.subList(0, random.nextInt(1, 4)).stream()
              .map(key -> '"' + key + "\": %s")
              .collect(joining(",", "{", "}"));
      JsonDecoder used = decoder();
      outcome(used, layout.formatted(file % 2 == 0 ? "null" : "1e3", "null", "null"));
      for (int line = 0; line < 30; line++) {
        String record =
            layout.formatted(random.ints(3, 0, VALUES.size()).mapToObj(VALUES::get).toArray());
        String expected = outcome(decoder(), record);
        good += expected.startsWith("+I") ? 1 : 0;
        assertThat(outcome(used, record)).as(record).isEqualTo(expected);
      }
    }
    assertThat(good).isGreaterThan(1000);
  }

  private static JsonDecoder decoder() {
    RowType type =
        RowType.of(
            new LogicalType[] {
              new IntType(), new VarCharType(4), new DecimalType(4, 1), new BooleanType()
            },
            new String[] {"n", "t", "d", "b"});
    return new JsonDecoder(OPTIONS, new RowShape(type, new int[] {0, 1, 2, 3}, 0), Set.of());
  }

  private static String outcome(JsonDecoder decoder, String record) {
    GenericRowData row = new GenericRowData(4);
    byte[] bytes = record.getBytes(UTF_8);
    try {
      decoder.decode(bytes, 0, bytes.length, row);
      return row.toString();
    } catch (BadValue e) {
      return e.reason();
    }
  }
}
