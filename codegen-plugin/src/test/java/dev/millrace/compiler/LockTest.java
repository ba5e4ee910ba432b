package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.compiler.lock.LockMain;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the build says of a spec beside its lock file. {@link UpgradesTest} holds that it is true.
 */
class LockTest {
  private static final String SPEC =
      """
      millrace: 1
      params:
        password: {secret: true}
        topic: {default: orders}
      sources:
        orders:
          connector: kafka
          format: json
          options:
            topic: ${topic}
            properties.bootstrap.servers: localhost:9092
            properties.ssl.key.password: ${password}
          columns: {user: STRING, cents: INT, at: TIMESTAMP_LTZ(3)}
      views:
        totals:
          from: orders
          group-by: [user, {day: cast(at as date)}]
          aggregate: {cents: sum(cents)}
        shown: {from: totals, select: [user, day, cents]}
      sinks:
        latest:
          from: shown
          connector: upsert-kafka
          options: {topic: totals, properties.bootstrap.servers: "localhost:9092", key.format: json, value.format: json}
        log: {from: orders, connector: filesystem, format: csv, options: {path: log}}
      environments:
        staging: {params: {topic: trial}}
        local: {checkpoint: {every: 1s}}
      """;

  @TempDir static Path released;
  private static String lock;

  @TempDir Path folder;

  @BeforeAll
  static void release() throws IOException {
    assertThat(Build.of(released, Map.of("job.yaml", SPEC)).report()).contains("[no-lock]");
    assertThat(lock(released, "")).isEqualTo("I Locked version 1 in pipelines/job.lock; commit it");
    lock = Files.readString(released.resolve("pipelines/job.lock"));
  }

  @Test
  void anUnchangedSpecGetsNoWordAndItsLockStays() throws IOException {
    assertThat(findings(SPEC, "\uFEFF" + lock.replace("\n", "\r\n"))).isEmpty();
    assertThat(lock(folder, "job")).isEqualTo("I pipelines/job.lock is up to date");
    assertThat(lock)
        .contains("staging:", "topic=trial", "alike:\n  - \"local\"")
        .doesNotContain("password");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      select: [user, day, cents] | select: [user, day] | breaking-change latest: sink 'latest' no longer has the column 'cents'
      day, cents] | day, {cents: cast(cents as string)}] | breaking-change latest: sink 'latest' has 'cents' as STRING, where it was BIGINT
      day, cents] | day, cents, {euros: cents / 100}] | changed-since-lock latest: sink 'latest' has a new column 'euros'
      from: shown | from: shown\\n    primary-key: [user]\\n    trust-key: true | breaking-change latest: sink 'latest' has changed its key from (user, day) to (user)
      {user: STRING, cents | {note: STRING, user: STRING, cents | breaking-change log: sink 'log' has its columns in other places than [user, cents, at]
      format: csv | format: json | breaking-change log: sink 'log' has changed its format from (csv) to (json)
      log: { | copy: { | breaking-change sinks: the unfinished writing of sink 'log' is dropped
      topic: trial | topic: second | in the environment 'staging'
      default: orders | default: sales | breaking-change topic: {default: sales}: the position of source 'orders' cannot be restored
      millrace: 1 | millrace: 1\\ntime-zone: Asia/Tokyo | the grouping of view 'totals' is kept under a changed meaning
      millrace: 1 | millrace: 1\\nname: other | breaking-change name: the pipeline was named 'job'
      """)
  void namesWhatAnEditBreaks(String before, String after, String finding) {
    assertThat(findings(SPEC.replace(before, after.replace("\\n", "\n")), lock))
        .anyMatch(found -> found.contains(finding));
  }

  @Test
  void serversRenamesAndNewEnvironmentsBreakNothing() {
    String edited =
        SPEC.replace("localhost:9092", "broker:9093")
                .replace("log: {", "copy: {renamed-from: log, ")
            + "  other: {params: {topic: more}}\n";

    assertThat(findings(edited, lock)).isEmpty();
  }

  @Test
  void aBreakingEditIsLockedOnlyUnderAHigherVersion() throws IOException {
    String edited = SPEC.replace("sum(cents)", "count(cents)");
    assertThat(findings(edited, lock)).singleElement().asString().startsWith("breaking-change");
    assertThat(lock(folder, "")).contains("E pipelines/job.yaml:18:5: error:", "set 'version: 2'");
    assertThat(folder.resolve("pipelines/job.lock")).hasContent(lock);

    assertThat(findings(edited + "version: 2\n", lock))
        .singleElement()
        .asString()
        .startsWith("upgrade-loses")
        .contains("in an upgrade from version 1");
    assertThat(lock(folder, "")).endsWith("I Locked version 2 in pipelines/job.lock; commit it");

    assertThat(findings(edited, Files.readString(folder.resolve("pipelines/job.lock"))))
        .singleElement()
        .asString()
        .startsWith("old-version");
  }

  @Test
  void aSecondRenameIsToldTheFirstName() {
    findings(
        SPEC.replace("  totals:", "  sums:\n    renamed-from: totals")
            .replace("from: totals,", "from: sums,"),
        lock);
    Build first = Build.of(folder, Map.of());
    String renamed = Lock.of(first.pipeline().inventories()).text();

    String edited =
        SPEC.replace("  totals:", "  all:\n    renamed-from: sums")
            .replace("from: totals,", "from: all,");

    assertThat(Build.of(folder, Map.of("job.yaml", edited, "pipelines/job.lock", renamed)).report())
        .contains("'renamed-from: totals' keeps it");
  }

  @Test
  void twoViewsCannotGoByOneName() {
    assertThat(findings(SPEC.replace("shown: {", "shown: {renamed-from: totals, "), lock))
        .containsExactly(
            "name-clash totals: the state of 'totals' already goes by the name 'totals'");
  }

  @Test
  void anotherModeOrReleaseOfFlinkIsBreaking() throws Lock.Unreadable {
    Inventory job = Lock.parse(lock).job();
    Inventory older =
        new Inventory(
            job.pipeline(), 1, job.mode(), "2.1", job.maxParallelism(), job.sinks(), job.state());
    Inventory batch =
        new Inventory(
            job.pipeline(), 1, "batch", job.flink(), job.maxParallelism(), job.sinks(), List.of());

    assertThat(findings(SPEC, Lock.of(older).text()))
        .singleElement()
        .asString()
        .contains("breaking-change", "saved by Flink 2.1");
    assertThat(findings(SPEC, Lock.of(batch).text()))
        .singleElement()
        .asString()
        .contains("breaking-change", "the mode was batch and is now streaming");
  }

  @Test
  void aLockThatCannotBeUsedIsRefusedAndLeftAlone() throws IOException {
    Map<String, String> reasons =
        Map.of(
            lock.replace("  mode:", "<<<<<<< HEAD\n  mode:"),
            "bad-lock <<<<<<< HEAD: the lock file holds a merge conflict",
            lock.replace("format: 1\n", "format: 2\n"),
            "bad-lock format: 2: the lock file was written by a newer Millrace",
            lock.substring(0, lock.length() / 2),
            "its end is missing",
            lock.replace("SUM", "MAX"),
            "it was changed after it was written",
            "",
            "it names no format");
    reasons.forEach(
        (text, reason) ->
            assertThat(findings(SPEC, text)).singleElement().asString().contains(reason));

    String damaged = Files.readString(folder.resolve("pipelines/job.lock"));
    assertThat(lock(folder, "")).contains("[bad-lock]");
    assertThat(folder.resolve("pipelines/job.lock")).hasContent(damaged);
  }

  @Test
  void aLockWithoutASpecAndAnUnknownPipelineAreNamed() throws IOException {
    assertThat(Build.of(folder, Map.of("renamed.yaml", SPEC, "pipelines/job.lock", lock)).report())
        .contains("pipelines/job.lock:1:1: warning: there is no spec");
    assertThat(lock(folder, "renamd")).contains("E There is no pipeline 'renamd'", "'renamed'");
  }

  @Test
  void theGuideShowsWhatIsWrittenAndSaid() throws IOException {
    String guide = Files.readString(Example.ROOT.resolve("docs/upgrading.md"));
    String spec =
        Example.all().stream()
            .filter(example -> example.place().startsWith("upgrading.md"))
            .findFirst()
            .orElseThrow()
            .spec();
    Build.of(folder, Map.of("payments.yaml", spec));
    lock(folder, "");

    String written = Files.readString(folder.resolve("pipelines/payments.lock"));
    String report =
        Build.of(folder, Map.of("payments.yaml", spec.replace("sum(cents)", "count(cents)")))
            .report();

    assertThat(StringUtils.substringsBetween(guide, "```yaml\n", "```")).contains(written);
    assertThat(StringUtils.substringBetween(guide, "```console\n", "```"))
        .isEqualTo(report.replace("pipelines/", "src/main/pipelines/"));
  }

  /** Each problem's id, place and message, apart from the notes on state that grows. */
  private List<String> findings(String spec, String lockText) {
    return Build.of(folder, Map.of("job.yaml", spec, "pipelines/job.lock", lockText))
        .problems()
        .stream()
        .filter(problem -> problem.kind() != ProblemKind.UNBOUNDED_STATE)
        .map(
            problem ->
                problem.kind().id() + " " + problem.location().text() + ": " + problem.message())
        .toList();
  }

  /** What the goal says. */
  private static String lock(Path project, String pipeline) throws IOException {
    CompileRequest request = Build.request(project, true);
    Messages messages = new Messages();
    LockMain.lock(request, pipeline, messages);
    Files.createDirectories(request.workDirectory());
    messages.write(request);
    return Files.readString(request.workDirectory().resolve(CompileRequest.REPORT));
  }
}
