package dev.millrace.runtime.files;

import static dev.millrace.runtime.IfExists.APPEND;
import static dev.millrace.runtime.IfExists.FAIL;
import static dev.millrace.runtime.IfExists.REPLACE;
import static dev.millrace.runtime.SharedFlink.await;
import static dev.millrace.runtime.files.Copy.batch;
import static dev.millrace.runtime.files.Copy.files;
import static dev.millrace.runtime.files.Copy.sequence;
import static dev.millrace.runtime.files.Copy.streaming;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.SharedFlink;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Tally;
import dev.millrace.runtime.files.Copy.Planned;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.flink.api.common.JobID;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.functions.ScalarFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class FileSinkTest {

  private static final AtomicBoolean HAS_FAILED = new AtomicBoolean();

  private Path temp;
  private Path out;

  /** Passes numbers on, and fails the first time that it sees 2500. */
  public static final class FailOnce extends ScalarFunction {
    private static final long serialVersionUID = 1L;

    public Integer eval(Integer n) {
      if (n == 2500 && !HAS_FAILED.getAndSet(true)) {
        throw new IllegalStateException("planned failure");
      }
      return n;
    }
  }

  @BeforeEach
  void setUp(@TempDir Path temp) {

    this.temp = temp;
    this.out = temp.resolve("the output");
    HAS_FAILED.set(false);
  }

  private JobID submit(Planned planned) throws Exception {
    FileOutput.tidyAfterFailure(planned.graph());
    return SharedFlink.submit(planned.graph());
  }

  private void run(Planned planned) throws Exception {
    planned.job().checkFreshStart();
    await(submit(planned));
  }

  private void run(Copy copy) throws Exception {
    run(copy.plan());
  }

  private Endpoint json() {
    return files(out, "json");
  }

  private static String upTo(int last) {
    return "SELECT n FROM numbers WHERE n <= " + last;
  }

  private static List<String> rows(int last) {
    return IntStream.rangeClosed(1, last).mapToObj(n -> "{\"n\":" + n + "}").toList();
  }

  private void assertRows(List<String> expected) throws IOException {
    assertThat(Written.lines(out).stream().sorted().toList())
        .isEqualTo(expected.stream().sorted().toList());
  }

  @Test
  void aSecondRunStopsBeforeItStarts() throws Exception {
    run(batch(upTo(3), json(), FAIL));
    assertThat(Written.files(out)).allMatch(file -> file.endsWith(".json"));

    assertThatThrownBy(batch(upTo(3), json(), FAIL).plan().job()::checkFreshStart)
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("sink 'out'", out.toString(), "if-exists");
    assertRows(rows(3));
  }

  @Test
  void theSinkChecksForItselfWhenTheLauncherCouldNot() throws Exception {
    Files.writeString(Files.createDirectory(out).resolve("old.json"), "old");

    for (Copy copy : List.of(batch(upTo(3), json(), FAIL), streaming(upTo(3), json()))) {
      assertThatThrownBy(() -> await(submit(copy.plan())))
          .hasStackTraceContaining("it already holds old.json");
    }
    assertRows(List.of("old"));
  }

  @Test
  void appendAddsAndReplaceTakesOverWhatTheSinkWrote() throws Exception {
    run(batch(upTo(1), json(), FAIL));
    run(batch(upTo(1), json(), APPEND));
    assertRows(List.of("{\"n\":1}", "{\"n\":1}"));

    run(batch(upTo(3), json(), REPLACE));
    assertRows(rows(3));
  }

  @Test
  void anEmptyResultReplacesTooAndKeepsItsHeader() throws Exception {
    run(batch(upTo(3), files(out, "csv"), REPLACE));
    run(batch(upTo(0), files(out, "csv"), REPLACE));

    assertThat(Written.files(out)).singleElement().asString().endsWith(".csv");
    assertRows(List.of("n"));
  }

  @Test
  void aFormatForMessagesWritesOneALine() throws Exception {
    run(batch(upTo(2), files(out, "flink-json"), FAIL));

    assertThat(Written.files(out)).allMatch(file -> file.endsWith(".json"));
    assertRows(rows(2));
  }

  @Test
  void escapedFormulasAreCountedInBothModes() throws Exception {
    String query = "SELECT CONCAT('=1+', CAST(n AS STRING)) AS text FROM numbers WHERE n <= 3";
    Endpoint csv = files(out, "csv");

    for (Copy copy : List.of(streaming(query, csv), batch(query, csv, APPEND))) {
      JobID job = submit(copy.plan());
      await(job);
      assertThat(SharedFlink.count(job, Tally.ESCAPED_FORMULAS)).isEqualTo(3);
    }
  }

  @Test
  void aFailedRunLeavesEveryFileAsItWas() throws Exception {
    run(batch(upTo(3), json(), REPLACE));
    List<String> before = Written.allFiles(temp);

    assertThatThrownBy(() -> run(batch("SELECT fail_once(n) AS n FROM numbers", json(), REPLACE)))
        .hasStackTraceContaining("planned failure");

    assertThat(Written.allFiles(temp)).isEqualTo(before);
    assertRows(rows(3));
  }

  @Test
  void aRetriedTaskPublishesItsRowsOnce() throws Exception {
    run(
        batch("SELECT fail_once(n) AS n FROM numbers", json(), FAIL)
            .plan(retrying(), sequence(5000)));

    assertThat(HAS_FAILED).isTrue();
    assertRows(rows(5000));
  }

  @Test
  void replaceTouchesOnlyThePartitionsWritten() throws Exception {
    String days = "SELECT * FROM (VALUES %s) AS t(d, n)";
    run(
        batch(
            days.formatted(
                "(DATE '2024-03-10', 1), (DATE '2024-03-11', 2), (CAST(NULL AS DATE), 3)"),
            json(),
            REPLACE,
            "d"));
    run(batch(days.formatted("(DATE '2024-03-11', 9)"), json(), REPLACE, "d"));

    assertThat(Written.lines(out))
        .containsExactly(
            "d=2024-03-10/{\"n\":1}",
            "d=2024-03-11/{\"n\":9}",
            "d=__DEFAULT_PARTITION__/{\"n\":3}");
  }

  @Test
  void aPartitionValueStaysOneFolderName() throws Exception {
    Copy copy =
        batch(
            "SELECT CAST(p AS STRING) AS p, n FROM (VALUES ('../a:b', 1), ('5% x ', 2)) AS t(p, n)",
            json().option("sink.partition-commit.policy.kind", "success-file"), REPLACE, "p");
    run(copy);
    run(copy);

    assertThat(Written.lines(out)).hasSize(2).contains("p=..%2Fa%3Ab/{\"n\":1}");
    assertThat(out.resolve("p=..%2Fa%3Ab/_SUCCESS")).exists();
  }

  @Test
  void anEmptyPartitionValueIsNotPassedOffAsNull() {
    assertThatThrownBy(
            () -> run(batch("SELECT CAST('' AS STRING) AS p, n FROM numbers", json(), FAIL, "p")))
        .hasStackTraceContaining("the partition column 'p' has the value ''");
  }

  @Test
  void sortedRowsKeepTheirOrderAcrossFiles() throws Exception {
    run(
        batch(
            "SELECT n FROM numbers ORDER BY n",
            json().option("sink.rolling-policy.file-size", "1kb"),
            FAIL));

    assertThat(Written.lines(out)).isEqualTo(rows(5000));
  }

  @Test
  void replaceRefusesForeignFiles() throws IOException {
    Files.writeString(Files.createDirectory(out).resolve("mine.json"), "mine");

    assertThatThrownBy(batch(upTo(3), json(), REPLACE).plan().job()::checkFreshStart)
        .isInstanceOf(DataException.class)
        .hasMessageContainingAll("sink 'out'", "mine.json is not on record", "if-exists");
  }

  @Test
  void replaceRefusesAPathThatTheJobReadsHoweverItIsSpelled() throws IOException {
    Files.createDirectory(out);
    Path link = Files.createSymbolicLink(temp.resolve("link"), out);

    for (Object read : List.of(out, link, temp, out.resolve("a.json"), "file://" + link + "/./")) {
      Job job =
          batch(upTo(3), json(), REPLACE).plan(Settings.defaults(), files(read, "json")).job();
      assertThatThrownBy(job::checkFreshStart)
          .hasMessageContaining("source 'numbers' reads " + read);
    }
    batch(upTo(3), json(), REPLACE)
        .plan(Settings.defaults(), files(out + " too", "json"))
        .job()
        .checkFreshStart();
  }

  @Test
  void twoSinksMayShareAFolderOnlyToAppend() {
    Sink first = Sink.of("first", Schema.derived(), json());
    Sink second = Sink.of("second", Schema.derived(), files(out.resolve("inner"), "json"));

    FileOutput.checkFreshStart(
        "p", Map.of(), List.of(first.ifExists(APPEND), second.ifExists(APPEND)));
    assertThatThrownBy(
            () ->
                FileOutput.checkFreshStart("p", Map.of(), List.of(first.ifExists(APPEND), second)))
        .hasMessageContainingAll("sink 'second'", "sink 'first' writes to");
  }

  @Test
  void planningCreatesNothingAndNeedsNoFileSystem() {
    for (Endpoint endpoint : List.of(json(), files("no-such-scheme://bucket/out", "json"))) {
      batch(upTo(3), endpoint, REPLACE).plan().graph().getJobGraph();
      streaming(upTo(3), endpoint).plan().graph().getJobGraph();
    }

    assertThat(temp).isEmptyDirectory();
  }

  @Test
  void streamedRowsAppearAtEachCheckpointAndOnceDespiteAFailure() throws Exception {
    Planned planned =
        streaming("SELECT fail_once(n) AS n FROM numbers", json())
            .plan(
                retrying().checkpointEvery(Duration.ofMillis(100)),
                sequence(4000).option("rows-per-second", "1000"));
    JobID job = submit(planned);
    while (Written.lines(out).isEmpty()) {
      Thread.sleep(20);
    }
    assertThat(Written.lines(out)).hasSizeLessThan(4000);

    await(job);
    assertThat(HAS_FAILED).isTrue();
    assertRows(rows(4000));
    assertThat(Written.files(out)).hasSizeGreaterThan(2).allMatch(file -> file.endsWith(".json"));
  }

  @Test
  void aStreamThatEndsIsCommittedWithoutCheckpoints() throws Exception {
    run(
        streaming("SELECT DATE '2024-03-10' AS d, n FROM numbers", json(), "d")
            .plan(Settings.defaults().withoutCheckpoints(), sequence(1)));

    assertRows(List.of("d=2024-03-10/{\"n\":1}"));
  }

  @Test
  void anEndlessStreamWithoutCheckpointsIsRefused() {
    Copy copy = streaming(upTo(3), json());

    assertThatThrownBy(
            () -> copy.plan(Settings.defaults().withoutCheckpoints(), Endpoint.of("datagen")))
        .hasStackTraceContaining("no row would ever appear");
  }

  @Test
  void aStreamCanUseFlinksPartitionCommits() throws Exception {
    run(
        streaming(
            "SELECT 'a' AS p, n FROM numbers WHERE n = 1",
            json().option("sink.partition-commit.policy.kind", "success-file"),
            "p"));

    assertRows(List.of("p=a/{\"n\":1}"));
    assertThat(out.resolve("p=a/_SUCCESS")).exists();
  }

  private static Settings retrying() {
    return Settings.defaults()
        .flink("restart-strategy.type", "fixed-delay")
        .flink("restart-strategy.fixed-delay.delay", "10ms");
  }
}
