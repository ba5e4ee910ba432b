package dev.millrace.runtime.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.launcher.local.StopRequest;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobCommandTest {
  private static final TestPipeline SALES =
      TestPipeline.batch("sales")
          .printing("total", "SELECT '苹果' AS fruit, SUM(n) AS n FROM numbers");

  @TempDir Path folder;

  @Test
  void listsPipelinesWithWhatTheyTake() {
    TestPipeline orders =
        new TestPipeline(
            PipelineInfo.streaming("orders")
                .withDescription("Running\ntotals.")
                .withEnvironments("dev", "prod"),
            1,
            List.of());

    assertThat(new JobCall(SALES, orders).run("list").exits(0).out())
        .containsExactly(
            "orders (streaming): Running totals.",
            "  --env dev|prod",
            "sales (batch)",
            "  --param last=BIGINT (default 10)",
            "  MILLRACE_PASSWORD (secret)");
  }

  @Test
  void explainsWithoutRunning() {
    JobCall call = new JobCall(SALES).run("explain", "sales").exits(0);

    assertThat(call.out())
        .anyMatch(line -> line.contains("1. Read numbers from datagen"))
        .anyMatch(line -> line.contains("Write total to print"))
        .noneMatch(line -> line.contains("+I"));
    assertThat(call.err()).isEmpty();
  }

  @Test
  void explainsInFlinksWordsIfAskedTo() {
    JobCall call = new JobCall(SALES).run("explain", "sales", "--flink").exits(0);

    assertThat(call.out())
        .startsWith("Sink(table=[default_catalog.sinks.total], fields=[fruit, n])")
        .noneMatch(line -> line.contains("+I"));
    assertThat(call.err()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          run sale                               | no pipeline 'sale'; did you mean 'sales'?
          run sales --param lats=1               | no param 'lats'; did you mean 'last'?
          run sales --param last=x               | param 'last' cannot be 'x'
          run sales --param password=hunter2     | set MILLRACE_PASSWORD
          run sales --param last                 | NAME=VALUE
          run sales --env prod                   | no environment 'prod'; there are none
          run sales --parallelism 0              | --parallelism must be from 1
          run sales -D parallelism.default=many  | 'many' for key 'parallelism.default'
          run sales --frsh                       | --fresh
          run sales --log no/such/folder/log     | cannot write the log
          run                                    | NAME
          runn sales                             | job run
          """)
  void aWrongCallExitsWithTwoAndSaysWhy(String line, String expected) {
    JobCall call = new JobCall(SALES).run((Object[]) line.split(" ", -1)).exits(2);

    assertThat(call.err()).contains(expected).doesNotContain("hunter2", "\tat ");
    assertThat(call.out()).isEmpty();
  }

  @Test
  void printsResultsAndThenExactCounts() {
    TestPipeline pipeline =
        SALES
            .writing(
                "evens",
                "SELECT trouble(n, 'skip') AS n FROM numbers WHERE MOD(n, 2) = 0",
                arguments -> Endpoint.of("blackhole"))
            .writing(
                "twice",
                "SELECT n FROM numbers UNION ALL SELECT n FROM numbers",
                arguments ->
                    Endpoint.of("filesystem")
                        .format("csv")
                        .option("path", folder.resolve("twice").toString()));

    JobCall call =
        new JobCall(pipeline)
            .run("run", "sales", "--param", "last=5000", "--parallelism", 3)
            .exits(0);

    assertThat(call.out()).containsExactly("total> +I[苹果, 12502500]");
    assertThat(call.err()).matches("(?s)sales finished in [\\d:.]+( s)?\n.*");
    assertThat(call.err().lines().skip(1))
        .containsExactly(
            "   5,000 rows in from numbers",
            "       1 row out to total",
            "   2,500 rows out to evens",
            "  10,000 rows out to twice",
            "   2,500 empty lines skipped in numbers");
  }

  @Test
  void aBadRecordStopsAStreamOnceWithItsMessageAlone() throws IOException {
    Path log = folder.resolve("job.log");
    TestPipeline pipeline =
        TestPipeline.streaming("orders", 1000)
            .printing("all", "SELECT trouble(n, IF(n = 3, 'data', '')) AS n FROM numbers");

    JobCall call =
        new JobCall(pipeline).run("run", "orders", "--state-dir", folder, "--log", log).exits(1);

    // Flink runs a sink apart from datagen, so rows that are on their way may fall with the job.
    assertThat(call.out()).isSubsetOf("all> +I[1]", "all> +I[2]").doesNotHaveDuplicates();
    assertThat(call.err().lines())
        .containsExactly("error: numbers.csv:3: not a number", "The stack trace is in " + log);
    assertThat(Files.readString(log)).contains("at " + Trouble.class.getName());
  }

  @Test
  void aSecretIsInNeitherTheMessageNorTheLog() throws IOException {
    Path log = folder.resolve("job.log");
    TestPipeline pipeline =
        TestPipeline.batch("leaky")
            .writing(
                "all",
                "SELECT n FROM numbers",
                arguments -> Endpoint.of(arguments.text(TestPipeline.PASSWORD)));

    JobCall call =
        new JobCall(pipeline)
            .withVariable("MILLRACE_PASSWORD", "tell--b'c;d\"tale")
            .run("run", "leaky", "--log", log)
            .exits(1);

    assertThat(call.err()).contains("identifier '******'").doesNotContain("tell", "tale");
    assertThat(call.err().lines()).hasSizeLessThan(8);
    assertThat(Files.readString(log)).contains("******").doesNotContain("tell", "tale");
  }

  @Test
  void aClosedPipeEndsAJobThatOnlyPrintsWithoutAWord() {
    JobCall call =
        new JobCall(TestPipeline.streaming("orders", 10).printing("all", "SELECT n FROM numbers"))
            .writingFailsWith("Broken pipe")
            .run("run", "orders", "--param", "last=10000", "--state-dir", folder);

    assertThat(call.exits(0).err()).isEmpty();
  }

  @Test
  void resultsLostToAFullDiskFailTheJob() {
    JobCall call =
        new JobCall(SALES)
            .writingFailsWith("No space left on device")
            .run("run", "sales", "--log", folder.resolve("job.log"));

    assertThat(call.exits(1).err())
        .startsWith("error: cannot write to standard output: No space left on device");
  }

  @Test
  void servesTheWebUiOnLoopback() throws IOException {
    JobCall call =
        new JobCall(TestPipeline.streaming("orders", 10).printing("all", "SELECT n FROM numbers"))
            .start(
                "run",
                "orders",
                "--ui",
                "--param=last=10000",
                "--state-dir",
                folder,
                "-Drest.bind-address=localhost")
            .await(running -> !running.out().isEmpty());
    URI link = URI.create(call.err().strip().replace("Web UI: ", ""));

    try (InputStream page = link.toURL().openStream()) {
      assertThat(link).hasHost("127.0.0.1");
      assertThat(page).asString(UTF_8).contains("Apache Flink Web Dashboard");
    } finally {
      call.stop(StopRequest.ORDERLY).exits(0);
    }
  }

  @Test
  void aTerminalSeesProgressAndASinkGetsTheSlotsItAsksFor() {
    TestPipeline pipeline =
        TestPipeline.streaming("orders", 10)
            .writing(
                "all",
                "SELECT n FROM numbers",
                arguments -> Endpoint.of("print").option("sink.parallelism", "3"));

    JobCall call =
        new JobCall(pipeline)
            .onTerminal()
            .run("run", "orders", "--param", "last=20", "--state-dir", folder);

    assertThat(call.exits(0).out()).hasSize(20).allMatch(line -> line.startsWith("all> +I["));
    assertThat(call.err())
        .containsPattern("0:00:\\d\\d  in [1-9]\\d*  out [1-9]")
        .contains("\r\033[Korders finished");
  }
}
