package dev.millrace.runtime.format;

import static dev.millrace.runtime.format.Reading.files;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.apache.flink.table.api.Expressions.$;
import static org.apache.flink.table.api.Expressions.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.SharedFlink;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Tally;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.functions.ScalarFunction;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class WritingTest {
  private static final String VALUES =
      "SELECT CAST(100 AS DECIMAL(10, 2)) AS d, CAST(0.0000001 AS DECIMAL(10, 8)) AS small,"
          + " TIMESTAMP '2024-03-10 10:00:00.5' AS t, TO_TIMESTAMP_LTZ(0, 3) AS i, ARRAY[1, 2] AS a";
  private static final String TEXTS =
      "SELECT CAST(s AS STRING) AS s, n FROM (VALUES %s) AS t(s, n)";

  @TempDir Path temp;

  @Test
  void csvHasAHeaderAndPlainNumbers() throws Exception {
    write(VALUES, files(out(), "csv"));

    assertThat(written(".csv"))
        .isEqualTo(
            "d,small,t,i,a\n100.00,0.00000010,2024-03-10 10:00:00.5,1970-01-01 00:00:00Z,1;2\n");
  }

  @Test
  void jsonHasAnObjectALineAndPlainNumbers() throws Exception {
    write(VALUES, files(out(), "json"));

    assertThat(written(".json"))
        .isEqualTo(
            "{'d':100.00,'small':0.00000010,'t':'2024-03-10 10:00:00.5','i':'1970-01-01 00:00:00Z','a':[1,2]}\n"
                .replace('\'', '"'));
  }

  @Test
  void nullAndTheEmptyStringStayApart() throws Exception {
    write(
        TEXTS.formatted("(CAST('' AS STRING), 1), (CAST(NULL AS STRING), 2)"), files(out(), "csv"));

    assertThat(written(".csv")).isEqualTo("s,n\n\"\",1\n,2\n");
    assertThat(readBack("s STRING, n INT")).containsExactly("[, 1]", "[null, 2]");
  }

  @Test
  void onlyTextThatWouldRunIsEscapedAndReadingKeepsTheMark() throws Exception {
    JobID job =
        write(
            TEXTS.formatted("('=1+1', -1), ('+44 20 7946', -2), ('-5', -3), ('@name', -4)"),
            files(out(), "csv"));

    assertThat(readBack("s STRING, n INT"))
        .containsExactly("['=1+1, -1]", "[+44 20 7946, -2]", "[-5, -3]", "[@name, -4]");
    assertThat(SharedFlink.count(job, Tally.ESCAPED_FORMULAS)).isEqualTo(1);
  }

  @Test
  void formulasAreWrittenRawOnRequest() throws Exception {
    write(TEXTS.formatted("('=1+1', 1)"), files(out(), "csv", "csv.escape-formulas=false"));

    assertThat(written(".csv")).isEqualTo("s,n\n=1+1,1\n");
  }

  @Test
  void aCharacterThatTheCharsetLacksStopsTheJob() {
    assertThatThrownBy(
            () ->
                write(TEXTS.formatted("('李', 1)"), files(out(), "csv", "csv.charset=windows-1252")))
        .hasStackTraceContaining(
            "sink 'out': '李,1' has a character that csv.charset 'windows-1252' lacks");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void compactionKeepsEveryRowOnce(String format) throws Exception {
    Job job = Reading.streaming("parallelism.default=2", "execution.checkpointing.interval=50ms");
    Endpoint sequence =
        new Endpoint(
            "datagen",
            null,
            Reading.pairs(
                "rows-per-second=1000",
                "fields.n.kind=sequence",
                "fields.n.start=1",
                "fields.n.end=300"));
    write(
        job,
        job.source("numbers", Reading.schema("n INT"), sequence),
        files(out(), format, "auto-compaction=true"));

    assertThat(visible()).allMatch(file -> file.getFileName().toString().startsWith("compacted-"));
    assertThat(
            Reading.rows(
                Reading.batch().source("in", Reading.schema("n INT"), files(out(), format))))
        .containsExactlyInAnyOrderElementsOf(
            IntStream.rangeClosed(1, 300).mapToObj(n -> "[" + n + "]").toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void everyTypeGoesThroughOneJobIntoFilesAndThroughAnotherBack(String format) throws Exception {
    List<String> types =
        Stream.concat(
                RandomRows.SIMPLE_TYPES.stream(),
                Stream.of(
                    "ARRAY<STRING>",
                    "MULTISET<INT>",
                    "MAP<STRING, ARRAY<ROW<x DATE, y BYTES>>>",
                    "ROW<x INT, y STRING>"))
            .toList();
    String columns =
        IntStream.range(0, types.size())
            .mapToObj(i -> "c" + i + " " + types.get(i))
            .collect(joining(", "));
    DataType type = Reading.row(columns);
    List<Row> rows = new RandomRows(1).rows(type, 100);
    List<String> lines =
        new Codec("json", type).write(rows).stream().map(line -> new String(line, UTF_8)).toList();
    Path seed = Files.write(temp.resolve("seed.json"), lines);
    Endpoint folder =
        format.equals("csv")
            ? files(out(), "csv", "csv.escape-formulas=false")
            : files(out(), "json");

    Job job = Reading.batch();
    write(job, job.source("seed", Reading.schema(columns), files(seed, "json")), folder);
    Reading back = Reading.start(Reading.batch().source("in", Reading.schema(columns), folder));
    SharedFlink.await(back.job());

    assertThat(List.copyOf(back.received())).isEqualTo(rows);
  }

  @Test
  void aFileIsCopiedExactlyOnceDespiteAFailure() throws Exception {
    List<String> numbers = IntStream.range(0, 2000).mapToObj(Integer::toString).toList();
    Endpoint file =
        files(
            Files.write(temp.resolve("in.csv"), numbers),
            "csv",
            "csv.header=false",
            "source.split-size=1kb");
    Job job =
        Reading.streaming(
            "parallelism.default=2",
            "execution.checkpointing.interval=20ms",
            "restart-strategy.exponential-delay.initial-backoff=10ms");
    Table table = job.source("in", Reading.schema("n INT"), file);

    write(
        job,
        table.select(call(FailAfterACommit.class, $("n"), out().toString()).as("n")),
        files(out(), "csv"));

    assertThat(FailAfterACommit.HAS_FAILED).isTrue();
    assertThat(readBack("n INT"))
        .containsExactlyInAnyOrderElementsOf(numbers.stream().map(n -> "[" + n + "]").toList());
  }

  /** Dawdles until a checkpoint has made a file visible, and then fails once. */
  public static final class FailAfterACommit extends ScalarFunction {
    private static final long serialVersionUID = 1L;
    private static final AtomicBoolean HAS_FAILED = new AtomicBoolean();

    public Integer eval(Integer n, String folder) throws InterruptedException {
      if (!HAS_FAILED.get()) {
        Thread.sleep(10);
        String[] committed = new File(folder).list((parent, name) -> name.startsWith("part-"));
        if (committed != null && committed.length > 0 && !HAS_FAILED.getAndSet(true)) {
          throw new IllegalStateException("planned failure");
        }
      }
      return n;
    }
  }

  private Path out() {
    return temp.resolve("out");
  }

  private static JobID write(String query, Endpoint endpoint) throws Exception {
    Job job = Reading.batch();
    return write(job, job.tables().sqlQuery(query), endpoint);
  }

  private static JobID write(Job job, Table rows, Endpoint endpoint) throws Exception {
    Schema schema =
        Schema.newBuilder().fromRowDataType(rows.getResolvedSchema().toSinkRowDataType()).build();
    String sink = job.sink(Sink.of("out", schema, endpoint));
    JobID id =
        SharedFlink.submit(job.plan(job.tables().createStatementSet().addInsert(sink, rows)));
    SharedFlink.await(id);
    return id;
  }

  private List<String> readBack(String columns) throws Exception {
    return Reading.rows(Reading.batch().source("in", Reading.schema(columns), files(out(), "csv")));
  }

  private String written(String ending) throws IOException {
    assertThat(visible()).singleElement().asString().endsWith(ending);
    return Files.readString(visible().get(0));
  }

  private List<Path> visible() throws IOException {
    try (Stream<Path> all = Files.list(out())) {
      return all.filter(file -> !file.getFileName().toString().startsWith(".")).toList();
    }
  }
}
