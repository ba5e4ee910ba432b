package dev.millrace.runtime.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.DataException;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;

/** The messages of a queue, which unlike the lines of a socket each stand alone. */
class MessagesTest {
  private static final String COLUMNS = "id INT, note STRING";
  private static final String WITH_BAD_ROWS = COLUMNS + ", `$problem` STRING, `$record` STRING";

  @Test
  void aMessageMayHaveLineBreaksAndSeveralRecords() throws Exception {
    List<Row> expected = List.of(Row.of(1, "a\nb"), Row.of(2, null));

    assertThat(read("csv", COLUMNS, "1,\"a\nb\"\r\n2,\r\n")).isEqualTo(expected);
    assertThat(read("json", COLUMNS, "[{\"id\":1,\n\"note\":\"a\\nb\"},{\"id\":2}]"))
        .isEqualTo(expected);
    assertThat(read("json", COLUMNS, "{\"id\":1,\n\"note\":\"a\\nb\"}", "", "{\"id\":2}"))
        .isEqualTo(expected);
  }

  @Test
  void aBrokenMessageIsOneBadRowAndHarmsNoOther() throws Exception {
    assertThat(read("csv", WITH_BAD_ROWS, "1,a\n2,\"b\n3,c", "4,d"))
        .map(row -> row.getField(0) + " " + row.getField(3))
        .containsExactly("1 null", "null 2,\"b\n3,c", "4 null");
    assertThat(read("json", WITH_BAD_ROWS, "[{\"id\":1},", "{\"id\":4}"))
        .map(row -> row.getField(0) + " " + row.getField(3))
        .containsExactly("null [{\"id\":1},", "4 null");
  }

  @Test
  void aBrokenMessageStopsAJobThatWantsNoBadRows() {
    assertThatThrownBy(() -> read("csv", COLUMNS, "2,\"b"))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("source 'data': a quote is never closed");
  }

  @Test
  void aMessageHasNoHeaderAndNoLineBreakAtItsEnd() throws Exception {
    assertThat(new Codec("csv", Reading.row(COLUMNS)).write(List.of(Row.of(1, "a"))))
        .containsExactly("1,a".getBytes(UTF_8));
  }

  @Test
  void aNullKeyIsRefusedUnlessAnOptionSaysWhatToWrite() throws Exception {
    DataType type = Reading.row("m MAP<STRING, INT>");
    List<Row> rows = List.of(Row.of(Collections.singletonMap(null, 1)));

    assertThatThrownBy(() -> new Codec("json", type).write(rows))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("json.map-null-key.mode");
    assertThat(new Codec("json", type, "map-null-key.mode=DROP").write(rows))
        .containsExactly("{\"m\":{}}".getBytes(UTF_8));
    assertThat(
            new Codec("json", type, "map-null-key.mode=LITERAL", "map-null-key.literal=?")
                .write(rows))
        .containsExactly("{\"m\":{\"?\":1}}".getBytes(UTF_8));
  }

  private static List<Row> read(String format, String columns, String... messages)
      throws Exception {
    return new Codec(format, Reading.row(columns))
        .read(Stream.of(messages).map(text -> text.getBytes(UTF_8)).toList());
  }
}
