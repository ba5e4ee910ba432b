package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The spec of a schema reads a file that Avro itself wrote under that schema. */
class AvroImportTest {
  private static final String SCHEMA =
      Fixture.read(Fixture.FOLDER.resolve("data-import/avro.txt")).get("order.avsc");
  private static final String ORDER =
      """
      {"id": 7, "ref": "r", "note": null, "amount": "\\u0001\\u00c2", "day": 19786, "clock": 1500,
       "at": {"long": 1709544600250}, "exact": 1709544600250001, "count": {"int": 3},
       "weight": {"float": 0.5}, "home": {"city": "Oslo", "date": {"int": 1}},
       "others": {"array": [{"city": "Rome", "date": null}]},
       "tags": {"work": {"shop.Address": {"city": "Bonn", "date": null}}},
       "state": "PAID", "hash": "ab", "either": {"long": 1}, "parent": null}
      """;

  @TempDir Path folder;
  private Path data;
  private Imported imported;

  @BeforeEach
  void writeAndImport() throws IOException {
    Schema schema = new Schema.Parser().parse(SCHEMA);
    data = folder.resolve("order.avro");
    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
      out.create(schema, data.toFile())
          .append(
              new GenericDatumReader<>(schema)
                  .read(null, DecoderFactory.get().jsonDecoder(schema, ORDER)));
    }
    imported = Imported.of(folder, Files.writeString(folder.resolve("order.avsc"), SCHEMA));
  }

  @Test
  void everyColumnThatIsPrintedHasItsValue() {
    assertThat(imported.rows(data))
        .containsExactly(
            "order_readable> +I[7, r, null, 4.50, 2024-03-04, 00:00:01.500, 2024-03-04T09:30:00.250,"
                + " 1709544600250001, 3, 0.5, +I[Oslo, 1970-01-02], [+I[Rome, null]],"
                + " {work=+I[Bonn, null]}]");
  }

  /** Once this fails, the import need not keep such columns from being read. */
  @ParameterizedTest
  @CsvSource({"hash, 'Found shop.State, expecting'", "state, 'Found shop.Hash, expecting'"})
  void flinkStillCannotReadAnEnumOrAFixed(String leftOut, String failure) {
    Build build =
        Build.of(folder, Map.of("order.yaml", imported.spec().replace("[state, hash]", leftOut)));

    assertThatThrownBy(() -> new Run(build.interpreted()).param("input", data).finish())
        .hasStackTraceContaining(failure);
  }
}
