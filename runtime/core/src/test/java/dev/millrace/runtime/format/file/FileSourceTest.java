package dev.millrace.runtime.format.file;

import static dev.millrace.runtime.format.Reading.files;
import static dev.millrace.runtime.format.Reading.schema;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.apache.flink.table.api.Expressions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.SharedFlink;
import dev.millrace.runtime.format.Reading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.ExplainDetail;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class FileSourceTest {
  private static final Schema IDS = schema("id INT");

  @TempDir Path folder;

  /** Takes an array of the element's own class. */
  public static final class Length extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public Integer eval(Integer[] values) {
      return values.length;
    }
  }

  @Test
  void convertsOnlyTheColumnsThatThePlanReads() throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("customer.dat"), "1|CÔTE D'IVOIRE|2.50|\n2|||\n", ISO_8859_1);
    Table all =
        Reading.batch()
            .source(
                "customer",
                schema("id BIGINT, country STRING, fee DECIMAL(7, 2)"),
                files(file, "csv", "csv.field-delimiter=|", "csv.header=false"));
    Table some = all.select($("fee"), $("id"));

    assertThat(some.explain(ExplainDetail.ESTIMATED_COST))
        .contains("project=[fee, id]", "rowcount = 2.0");
    assertThat(Reading.rows(some)).containsExactly("[2.50, 1]", "[null, 2]");
    assertThat(Reading.rows(all.select(lit(1).count()))).containsExactly("[2]");
  }

  @Test
  void estimatesTheRowsOfALargeJsonFileAndSkipsItsUnreadFields() throws Exception {
    Path file = write("a.json", "{\"id\":10,\"x\":\"?\"}\n".repeat(100_000));
    Table ids =
        Reading.batch().source("a", schema("id INT, x INT"), files(file, "json")).select($("id"));

    assertThat(ids.explain(ExplainDetail.ESTIMATED_COST))
        .contains("project=[id]", "rowcount = 100000.0");
    assertThat(Reading.rows(ids.select($("id").sum()))).containsExactly("[1000000]");
  }

  @Test
  void aRowIsBadEvenIfThePlanDoesNotReadTheColumnAtFault() throws Exception {
    Path file = write("a.csv", "id,amt\n1,2\n3,x\n");
    Table table =
        Reading.batch()
            .source("a", schema("id INT, amt INT, `$problem` STRING"), files(file, "csv"));

    assertThat(Reading.rows(table.where($("$problem").isNull()).select($("id"))))
        .containsExactly("[1]");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void sharesALargeFileAmongReadersAndKeepsItsLineNumbers(int parallelism) throws Exception {
    StringBuilder text = new StringBuilder("note,id\n");
    List<String> expected = new ArrayList<>();
    for (int id = 0; id < 2000; id++) {
      text.append("\"é\n7,8\",").append(id).append("\r\n");
      expected.add("[%d, é\n7,8, %d]".formatted(id, 2 + 2 * id));
    }
    Table table =
        Reading.streaming("parallelism.default=" + parallelism)
            .source(
                "notes",
                schema("id INT, note STRING, `$line` BIGINT"),
                files(write("notes.csv", text.toString()), "csv", "source.split-size=1kb"));

    assertThat(Reading.rows(table).stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json", "flink-csv"})
  void aMissingPathIsPlannedAndThenStopsTheJob(String format) {
    Path missing = folder.resolve("missing");
    for (var job : List.of(Reading.streaming(), Reading.batch())) {
      Table table = job.source("sales", IDS, files(missing, format));

      assertThat(table.explain()).contains("sales");
      assertThat(Reading.failure(table))
          .isEqualTo("source 'sales': the path %s does not exist", missing);
    }
  }

  @Test
  void flinksOwnFormatsReadFilesWithTheirOptions() throws Exception {
    Endpoint file = files(write("a.csv", "1;2\n"), "flink-csv", "csv.field-delimiter=;");

    assertThat(
            Reading.rows(
                Reading.batch().source("a", schema("id INT, amt INT"), file).select($("amt"))))
        .containsExactly("[2]");
  }

  @Test
  void aWildcardPointsToTheOptionThatChoosesFiles() throws Exception {
    write("a.csv", "id\n1\n");
    write("notes.txt", "hello");

    assertThat(Reading.failure(ids(files(folder, "csv").option("path", folder + "/*.csv"))))
        .contains("source.path.regex-pattern");
    assertThat(Reading.rows(ids(files(folder, "csv", "source.path.regex-pattern=.*\\.csv"))))
        .containsExactly("[1]");
  }

  @Test
  void aFileSystemThatFlinkLacksStopsTheJob() {
    assertThat(Reading.failure(ids(files(folder, "csv").option("path", "no-such-scheme:///a"))))
        .contains("plugin for 'no-such-scheme'");
  }

  @Test
  void eachFileOfAFolderHasItsOwnHeaderAndPartition() throws Exception {
    write("y=2023/a.csv", "id,amt\n1,2\n");
    write("y=2024/b.csv", "AMT;ID\n4;3\n");
    write("y=2024/empty.csv", "");
    write("y=2024/_SUCCESS", "done");
    write(".hidden/c.csv", "id,amt\n9,9\n");
    Files.write(folder.resolve("c.csv.gz"), packed("gz", "id,amt,y\n5,6,\n"));
    Schema schema =
        Schema.newBuilder()
            .fromSchema(schema("id INT, amt INT, y INT"))
            .columnByMetadata("file", DataTypes.STRING(), "file.name")
            .build();

    assertThat(Reading.rows(Reading.batch().source("a", schema, files(folder, "csv"))))
        .containsExactly("[5, 6, null, c.csv.gz]", "[1, 2, 2023, a.csv]", "[3, 4, 2024, b.csv]");
  }

  @ParameterizedTest
  @CsvSource({"gz, gz", "bz2, bzip2"})
  void everyPartOfACompressedFileIsRead(String ending, String method) throws Exception {
    try (OutputStream out = Files.newOutputStream(folder.resolve("a.json." + ending))) {
      out.write(packed(method, "{\"id\":1}\n"));
      out.write(packed(method, "{\"id\":2}\n"));
    }

    assertThat(Reading.rows(ids(files(folder, "json")))).containsExactly("[1]", "[2]");
  }

  @ParameterizedTest
  @ValueSource(strings = {"gz", "bz2", "xz", "zst"})
  void aFileThatCannotBeUnpackedStopsTheJob(String ending) throws Exception {
    byte[] gzip = packed("gz", "id\n1\n2\n");
    Path file =
        Files.write(folder.resolve("a.csv." + ending), Arrays.copyOf(gzip, gzip.length - 4));

    assertThat(Reading.failure(ids(files(file, "csv"))))
        .contains(file + ": the file cannot be unpacked");
  }

  @Test
  void skippedTitlesAndEmptyFilesAreReportedOnce() throws Exception {
    Path file = write("a.csv", "Sales\nin March\nid\n" + "1\n".repeat(2000));
    Path empty = write("b.csv", "");
    ByteArrayOutputStream notices = new ByteArrayOutputStream();
    PrintStream standardError = System.err;
    System.setErr(new PrintStream(notices, true, UTF_8));
    try {
      assertThat(Reading.rows(ids(files(folder, "csv", "source.split-size=1kb")))).hasSize(2000);
    } finally {
      System.setErr(standardError);
    }

    assertThat(notices.toString(UTF_8))
        .containsOnlyOnce(file + ": skipped 2 title lines above the header")
        .containsOnlyOnce(empty + ": the file is empty");
  }

  @Test
  void aMonitoredFolderGivesEachNewFileOnce() throws Exception {
    write("a.csv", "id\n1\n");
    Reading reading = Reading.start(ids(files(folder, "csv", "source.monitor-interval=10ms")));
    try {
      for (int id = 2; id <= 3; id++) {
        Files.move(write(".next", "id\n" + id + "\n"), folder.resolve(id + ".csv"));
        while (reading.received().size() < id) {
          Thread.sleep(10);
        }
      }
    } finally {
      SharedFlink.cancel(reading.job());
    }

    assertThat(reading.received()).map(row -> row.getField(0)).containsExactlyInAnyOrder(1, 2, 3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"csv|a↵1;2", "json|{\"a\":[1,2]}"})
  void anArrayReachesAFunctionWithoutBeingCopied(String format, String text) throws Exception {
    Table table =
        Reading.batch("pipeline.object-reuse=true")
            .source(
                "a", schema("a ARRAY<INT>"), files(write("a", text.replace('↵', '\n')), format));

    assertThat(Reading.rows(table.select(call(Length.class, $("a"))))).containsExactly("[2]");
  }

  private static Table ids(Endpoint endpoint) {
    return Reading.streaming().source("ids", IDS, endpoint);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static byte[] packed(String method, String text) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out =
        new CompressorStreamFactory().createCompressorOutputStream(method, bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }
}
