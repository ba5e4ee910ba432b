package dev.millrace.runtime.format.file;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.format.Codec;
import dev.millrace.runtime.format.FileWriterFactory;
import dev.millrace.runtime.format.RandomRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.api.common.serialization.BulkWriter;
import org.apache.flink.core.fs.FSDataOutputStream;
import org.apache.flink.core.fs.local.LocalDataOutputStream;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RoundTripTest {
  private static final int TYPES = Integer.getInteger("seeds", 60);
  private static final int ROWS = 20;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "json",
        "json encode.ignore-null-fields=true timestamp-format.standard=ISO-8601",
        "json encode.decimal-as-plain-number=false decimal-separator=, charset=GB18030",
        "csv",
        "csv header=false",
        "csv header=true allow-comments=true trim-spaces=true",
        "csv decimal-separator=, date-format=dd.MM.yyyy",
        "csv field-delimiter=; quote-character=' array-element-delimiter=| charset=UTF-16",
        "csv field-delimiter=\\t escape-character=\\ null-literal=\\N",
        "csv field-delimiter=whitespace null-literal=null",
        "csv field-delimiter=李 write-bigdecimal-in-scientific-notation=true"
      })
  void whatIsWrittenReadsBackEqual(String setup) throws Exception {
    for (int seed = 0; seed < TYPES; seed++) {
      RandomRows random = new RandomRows(seed);
      DataType type = random.rowType();
      check(codec(setup, type), random.rows(type, ROWS), "seed " + seed + ", " + type);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "csv disable-quote-character=true",
        "csv disable-quote-character=true escape-character=\\ allow-comments=true",
        "csv disable-quote-character=true escape-character=\\ null-literal=\\N header=false",
        "csv disable-quote-character=true field-delimiter=whitespace null-literal=-",
        "csv field-delimiter=whitespace",
        "csv null-literal=0",
        "csv charset=windows-1252"
      })
  void aRowThatTheOptionsCannotHoldIsRefused(String setup) throws Exception {
    int written = 0;
    for (int seed = 0; seed < TYPES; seed++) {
      RandomRows random = new RandomRows(seed);
      DataType type = random.rowType();
      Codec codec = codec(setup, type);
      List<Row> accepted = new ArrayList<>();
      for (Row row : random.rows(type, ROWS)) {
        try {
          writeFile(codec, List.of(row));
          accepted.add(row);
        } catch (DataException e) {
          assertThat(e).hasMessageStartingWith("sink 'data': ").hasMessageContaining(" csv.");
        }
      }
      check(codec, accepted, "seed " + seed + ", " + type);
      written += accepted.size();
    }
    assertThat(written).isGreaterThan(TYPES * ROWS / 3);
  }

  private void check(Codec codec, List<Row> rows, String what) throws Exception {
    List<Row> messages = codec.read(codec.write(rows));
    List<Row> file = Splits.of(codec, writeFile(codec, rows)).rows(Long.MAX_VALUE / 2);
    for (List<Row> read : List.of(messages, file)) {
      assertThat(read).as(what).containsExactlyElementsOf(rows);
    }
  }

  private static Codec codec(String setup, DataType type) {
    List<String> words = List.of(setup.split(" "));
    String[] options =
        Stream.concat(words.stream().skip(1), Stream.of("escape-formulas=false"))
            .toArray(String[]::new);
    return new Codec(words.get(0), type, options);
  }

  private Path writeFile(Codec codec, List<Row> rows) throws IOException {
    Path file = folder.resolve("data");
    try (FSDataOutputStream out = new LocalDataOutputStream(file.toFile())) {
      BulkWriter<RowData> writer = new FileWriterFactory(codec.printer()).create(out);
      for (Row row : rows) {
        writer.addElement(codec.internal(row));
      }
      writer.finish();
    }
    return file;
  }
}
