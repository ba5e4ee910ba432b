package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.TimeZone;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files that one spec writes and another reads. */
class FileFormatsTest {
  private static final String COLUMNS =
      "{id: INT, name: STRING, price: 'DECIMAL(10, 2)', day: DATE, at: TIMESTAMP(3), tags: ARRAY<STRING>}";
  private static final String ROWS =
      """
      {"id": 1, "name": "苹果", "price": 100, "day": "2024-02-29", "at": "2024-03-10 02:30:00.123", "tags": ["a", "b"]}
      {"id": 2}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "avro"})
  void rowsReadBackUnchanged(String format) throws IOException {
    drop("1.json", ROWS);

    copy(COLUMNS, "", format).finish();

    assertThat(read(COLUMNS, format).finish().rows())
        .containsExactly(
            "out> [1, 苹果, 100.00, 2024-02-29, 2024-03-10T02:30:00.123, [a, b]]",
            "out> [2, null, null, null, null, null]");
    assertThat(read("{price: 'DECIMAL(10, 2)', id: INT}", format).finish().rows())
        .containsExactly("out> [100.00, 1]", "out> [null, 2]");
  }

  @Test
  void anAvroFileInOtherUnitsStopsTheJob() throws IOException {
    Schema schema =
        new Schema.Parser()
            .parse(
                """
        {"type": "record", "name": "Sale", "fields": [
          {"name": "at", "type": ["null", {"type": "long", "logicalType": "timestamp-micros"}]},
          {"name": "prices", "type": {"type": "array", "items":
            {"type": "bytes", "logicalType": "decimal", "precision": 6, "scale": 4}}}]}
        """);
    GenericRecord sale = new GenericData.Record(schema);
    sale.put("at", 1_700_000_000_000_001L);
    sale.put("prices", List.of(ByteBuffer.wrap(new byte[] {125})));
    try (DataFileWriter<GenericRecord> file = new DataFileWriter<>(new GenericDatumWriter<>())) {
      file.create(
              schema, Files.createDirectories(folder.resolve("out")).resolve("sales.avro").toFile())
          .append(sale);
    }

    assertThatThrownBy(read("{at: TIMESTAMP(3)}", "avro")::finish)
        .hasMessageContaining("sales.avro: column 'at' is stored as timestamp-micros");
    assertThatThrownBy(read("{prices: 'ARRAY<DECIMAL(6, 2)>'}", "avro")::finish)
        .hasMessageContaining("column 'prices' is stored as DECIMAL(6, 4)");
    assertThat(read("{at: BIGINT, prices: 'ARRAY<DECIMAL(8, 4)>'}", "avro").finish().rows())
        .containsExactly("out> [1700000000000001, [0.0125]]");
  }

  @Test
  void anotherEngineReadsTheSameTimeFromParquetWhateverTheWritersZone() throws Exception {
    drop("1.json", ROWS);
    TimeZone zone = TimeZone.getDefault();
    TimeZone.setDefault(TimeZone.getTimeZone("America/New_York"));
    try {
      copy(COLUMNS, "", "parquet").finish();
    } finally {
      TimeZone.setDefault(zone);
    }

    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet result =
            statement.executeQuery(
                "SELECT max(\"at\")::text FROM '" + folder.resolve("out") + "/*.parquet'")) {
      assertThat(result.next()).isTrue();
      assertThat(result.getString(1)).isEqualTo("2024-03-10 02:30:00.123");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "parquet", "avro"})
  void aStreamsRowsAppearAtEachCheckpointAndOnceAcrossARestart(String format) throws IOException {
    drop("1.json", "{\"id\": 1}");
    Run run = copy("{id: INT}", ", source.monitor-interval: 100ms", format);
    try (Running job = run.start()) {
      job.await(outcome -> finished(format) == 1);
      drop("2.json", "{\"id\": 2}");
      job.await(outcome -> finished(format) == 2);
      run.restoring(job.stop(folder));
    }
    drop("3.json", "{\"id\": 3}");
    try (Running job = run.start()) {
      job.await(outcome -> finished(format) == 3);
    }

    assertThat(read("{id: INT}", format).finish().rows())
        .containsExactly("out> [1]", "out> [2]", "out> [3]");
  }

  private long finished(String format) {
    String[] names =
        folder.resolve("out").toFile().list((unused, name) -> name.matches("[^._].*\\." + format));
    return names == null ? 0 : names.length;
  }

  private void drop(String name, String text) throws IOException {
    Path in = Files.createDirectories(folder.resolve("in"));
    Files.move(Files.writeString(folder.resolve("whole"), text), in.resolve(name));
  }

  private Run copy(String columns, String moreOptions, String format) {
    return run(
        """
        checkpoint: {every: 200ms}
        sources:
          rows: {connector: filesystem, format: json, options: {path: '%s'%s}, columns: %s}
        sinks:
          out: {from: rows, connector: filesystem, format: %s, options: {path: '%s'}}
        """
            .formatted(folder.resolve("in"), moreOptions, columns, format, folder.resolve("out")));
  }

  private Run read(String columns, String format) {
    return run(
        """
        sources:
          rows: {connector: filesystem, format: %s, options: {path: '%s'}, columns: %s}
        sinks:
          out: {from: rows, connector: print}
        """
            .formatted(format, folder.resolve("out"), columns));
  }

  private Run run(String spec) {
    return new Run(Build.of(folder, Map.of("job.yaml", "millrace: 1\n" + spec)).interpreted());
  }
}
