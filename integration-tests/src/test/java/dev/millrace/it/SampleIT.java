package dev.millrace.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A copy of the sample, built once. */
class SampleIT {
  private static final String JOB_JAR = "target/sample-project-job.jar";
  private static final List<String> BY_REGION =
      List.of(
          "by_region> +I[South, 3, 192.50]",
          "by_region> +I[North, 4, 158.00]",
          "by_region> +I[East, 3, 56.00]",
          "by_region> +I[West, 2, 45.50]");

  @TempDir static Path temp;
  private static UserProject sample;
  private static Outcome firstRun;

  @BeforeAll
  static void build() throws Exception {
    sample =
        UserProject.fromSample(
            temp.resolve("my sample"), "pom.xml", "src", "data", "tpcds/pom.xml", "tpcds/src");
    firstRun =
        sample.maven(
            "-q",
            "millrace:run",
            "-Dpipeline=sales",
            "-Dparam.output=by product",
            "-Dargs=--parallelism 1");
    // The reactor has run the sample's tests.
    sample.maven("package", "-DskipTests").withStatus(0);
  }

  private static void assertProductTotals(Path folder) throws IOException {
    assertThat(CsvFolder.rows(folder, "product,units,revenue"))
        .containsExactlyInAnyOrder(
            "Rye flour,58,139.70",
            "Rolled oats,60,105.50",
            "Spelt flour,26,80.60",
            "\"Semolina, fine\",61,126.20");
  }

  @Test
  void theRunGoalWorksFromClean() throws IOException {
    assertThat(firstRun.withStatus(0).out()).containsOnlyOnce(String.join("\n", BY_REGION));
    assertProductTotals(sample.file("by product"));
  }

  @Test
  void theSchemaIsWhereTheSpecsPointTheirEditor() throws IOException {
    Path spec = sample.file("src/main/pipelines/orders.yaml");
    String pointer = Files.readAllLines(spec).get(0).replaceFirst(".*\\$schema=", "");

    assertThat(spec.resolveSibling(pointer)).content(UTF_8).contains("\"$schema\"", "\"views\"");
  }

  @Test
  void theReportDrawsTheStepsThatExplainPrints() throws Exception {
    assertThat(sample.maven("millrace:report").withStatus(0).out())
        .contains(sample.file("target/millrace-report/index.html").toString());

    for (String pipeline : List.of("sales", "frequent-returners")) {
      String drawn =
          Files.readString(sample.file("target/millrace-report/" + pipeline + "/plan.svg"));
      String printed = sample.job("explain", pipeline).withStatus(0).out();
      assertThat(steps("<title>(\\d+) (.*?)</title>", drawn))
          .isNotEmpty()
          .isEqualTo(steps("(?m)^ *(\\d+)\\. (.*?)(  \\[.*)?$", printed));
    }
  }

  private static List<String> steps(String pattern, String text) {
    return Pattern.compile(pattern)
        .matcher(text)
        .results()
        .map(step -> step.group(1) + " " + step.group(2))
        .toList();
  }

  @Test
  void aSecondGenerateTouchesNothing() throws Exception {
    Map<Path, FileTime> before = sample.timesBelow("");

    assertThat(sample.maven("generate-sources", "millrace:generate-tests").withStatus(0).out())
        .contains("up to date");

    // Starting the compiler would have written its request and its log.
    assertThat(sample.timesBelow("")).isEqualTo(before);
  }

  @Test
  void theFolderRunsElsewhereAndItsSecondStartUsesAnArchive() throws Exception {
    Path home = temp.resolve("moved");
    Outcome.of(
            temp,
            Map.of(),
            List.of("cp", "-R", sample.file("target/millrace").toString(), home.toString()))
        .withStatus(0);
    Path link = Files.createSymbolicLink(temp.resolve("job"), home.resolve("bin/job"));
    List<String> command =
        List.of(
            link.toString(),
            "run",
            "sales",
            "--param",
            "input=my sample/data/sales.csv",
            "--param",
            "output=销售");

    assertThat(
            Outcome.of(temp, Map.of("JAVA_OPTS", UserProject.QUICK_JVM), command)
                .withStatus(0)
                .lines())
        .isEqualTo(BY_REGION);
    awaitArchive(home.resolve("cache"));
    Outcome second =
        Outcome.of(
            temp,
            Map.of("JAVA_OPTS", UserProject.QUICK_JVM + " -Xlog:class+load:file=loaded"),
            command);

    assertThat(second.withStatus(0).lines()).isEqualTo(BY_REGION);
    assertProductTotals(temp.resolve("销售"));
    assertThat(Files.readAllLines(temp.resolve("loaded")))
        .filteredOn(line -> line.contains(".runtime.tasks.StreamTask source"))
        .singleElement()
        .asString()
        .contains("shared objects file");

    // A stream needs classes that the batch job did not load.
    List<String> stream =
        List.of(link.toString(), "run", "visits", "--param", "input=my sample/data/visits.csv");
    Map<String, String> logging =
        Map.of("JAVA_OPTS", UserProject.QUICK_JVM + " -Xlog:class+load:file=streamed");
    Outcome.of(temp, logging, stream).withStatus(0);
    assertThat(temp.resolve("streamed")).content().contains(".WindowAggOperator source: file:");
    awaitArchive(home.resolve("cache"));
    Outcome.of(temp, logging, stream).withStatus(0);
    assertThat(temp.resolve("streamed"))
        .content()
        .contains(".WindowAggOperator source: shared objects file");
  }

  /** The work is done when the lists that it works from are gone. */
  private static void awaitArchive(Path cache) throws InterruptedException {
    Instant deadline = Instant.now().plus(Duration.ofMinutes(5));
    while (!Stream.of(cache.toFile().list()).allMatch(name -> name.startsWith("classes-"))) {
      assertThat(Instant.now()).as("the archive is made").isBefore(deadline);
      Thread.sleep(200);
    }
  }

  @Test
  void ordersPrintsRunningTotalsOfWhatASocketSends() throws Exception {
    try (LineServer server =
        LineServer.sending("李四 香蕉 5 2\nzhansan 苹果 4.5 2\nzhansan 苹果 4.5 2\n")) {
      List<String> lines =
          sample.job("run", "orders", "--param", "port=" + server.port()).withStatus(0).lines();

      assertThat(lines)
          .containsExactlyInAnyOrder(
              "every_order> +I[李四, 香蕉, 10.0]",
              "every_order> +I[zhansan, 苹果, 9.0]",
              "every_order> +I[zhansan, 苹果, 9.0]",
              "running_totals> +I[李四, 香蕉, 10.0]",
              "running_totals> +I[zhansan, 苹果, 9.0]",
              "running_totals> -U[zhansan, 苹果, 9.0]",
              "running_totals> +U[zhansan, 苹果, 18.0]")
          .containsSubsequence(
              "running_totals> +I[zhansan, 苹果, 9.0]",
              "running_totals> -U[zhansan, 苹果, 9.0]",
              "running_totals> +U[zhansan, 苹果, 18.0]");
    }
  }

  @Test
  void handWrittenJavaFeedsAViewAndReadsItsChanges() throws Exception {
    try (LineServer server = LineServer.sending("李四 tea:4.5:2 milk:1:3\n\n李四 tea:4.5:1\n")) {
      assertThat(sample.main("dev.millrace.sample.Baskets", server.port()).withStatus(0).lines())
          .containsExactly(
              "+I 李四 has spent 9.0 on tea",
              "+I 李四 has spent 3.0 on milk",
              "-U 李四 has spent 9.0 on tea",
              "+U 李四 has spent 13.5 on tea");
    }
  }

  @Test
  void scoresIsOneJobWithOneScanAndTwoSinks() throws Exception {
    List<String> plan = sample.job("explain", "scores").withStatus(0).lines();

    assertThat(plan).filteredOn(line -> line.matches(" *\\d+\\. Read .*")).hasSize(1);
    assertThat(plan).filteredOn(line -> line.matches(" *\\d+\\. Write .*")).hasSize(2);
  }

  @Test
  void frequentReturnersAnswersQueryOneForTheYearThatItIsGiven() throws Exception {
    sample.maven("-q", "-f", "tpcds", "-Dscale=0.01").withStatus(0);
    FrequentReturners answers = new FrequentReturners(sample.file("target/tpcds"));
    List<String> expected = answers.of(1998, "TN");
    assertThat(expected).hasSize(100).isNotEqualTo(answers.of(2000, "TN"));

    Outcome run = sample.job("run", "frequent-returners", "--param", "year=1998");

    assertThat(run.withStatus(0).lines())
        .isEqualTo(expected.stream().map(id -> "customers> +I[" + id + "]").toList());
  }

  @Test
  void frequentReturnersReadsFourColumnsOfStoreReturns() throws Exception {
    assertThat(sample.job("explain", "frequent-returners").withStatus(0).lines())
        .map(String::strip)
        .anyMatch(line -> line.matches("\\d+\\. Read store_returns .*, _tpcds.yaml:\\d+]"))
        .contains(
            "4 of 20 columns: sr_returned_date_sk, sr_customer_sk, sr_store_sk, sr_return_amt");
    assertThat(sample.job("explain", "frequent-returners", "--flink").withStatus(0).lines())
        .filteredOn(line -> line.matches("[ :+-]*TableSourceScan.*store_returns.*"))
        .singleElement()
        .asString()
        .contains("fields=[sr_returned_date_sk, sr_customer_sk, sr_store_sk, sr_return_amt]");
  }

  @Test
  void theGeneratedJavaHoldsNoSqlText() throws IOException {
    assertThat(sample.timesBelow("target/generated-sources/millrace").keySet())
        .filteredOn(Files::isRegularFile)
        // The Table API has no window table function.
        .filteredOn(file -> !file.endsWith("PerMinute.java"))
        .hasSizeGreaterThan(15)
        .allSatisfy(
            file ->
                assertThat(Files.readString(file))
                    .doesNotContainPattern("\\bSql\\b|callSql|sqlQuery|executeSql|\"\"\""));
  }

  @Test
  void theJobJarHoldsAllButFlinkAndRunsOnACluster() throws Exception {
    assertThat(sample.entriesOf(JOB_JAR))
        .noneMatch(
            name -> name.matches("(org/apache/(flink|calcite)|org/slf4j|scala|io/trino)/.*"));
    byte[] before = Files.readAllBytes(sample.file(JOB_JAR));
    Files.delete(sample.file(JOB_JAR));
    Configuration loopback =
        Configuration.fromMap(
            Map.of(
                "rest.address",
                "127.0.0.1",
                "rest.bind-address",
                "127.0.0.1",
                "jobmanager.bind-host",
                "127.0.0.1",
                "rest.bind-port",
                "0"));

    try (MiniCluster cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder().setConfiguration(loopback).build())) {
      cluster.start();
      Outcome submitted =
          sample.maven(
              "-q",
              "millrace:submit",
              "-Dpipeline=sales",
              "-Dcluster=" + cluster.getRestAddress().get(),
              "-Dparam.input=" + sample.file("data/sales.csv"),
              "-Dparam.output=" + temp.resolve("from the cluster"),
              "-Dargs=--wait");
      assertThat(submitted.withStatus(0).out()).contains("Job ID: ");
    }

    assertProductTotals(temp.resolve("from the cluster"));
    assertThat(sample.file(JOB_JAR)).hasBinaryContent(before);
  }
}
