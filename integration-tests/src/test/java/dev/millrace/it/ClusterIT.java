package dev.millrace.it;

import static dev.millrace.it.FlinkCommand.flink;
import static dev.millrace.it.FlinkCommand.jobId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.servers.Login;
import dev.millrace.servers.Programs;
import dev.millrace.servers.StandaloneFlink;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.flink.shaded.jackson2.com.fasterxml.jackson.databind.JsonNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One project's jar on a real Flink distribution, which hides its planner from the job. */
@Tag("flink")
class ClusterIT {
  private static final String JAR = "target/my-pipelines-job.jar";

  private static final Map<String, String> SECRET = Map.of("MILLRACE_PASSWORD", Login.PASSWORD);

  @TempDir static Path temp;
  private static UserProject project;
  private static StandaloneFlink cluster;
  private int linesBefore;

  @BeforeAll
  static void buildAndStart() throws Exception {
    Path root = temp.resolve("project");
    UserProject.fromSample(root, "src/main/pipelines/scores.yaml");
    project = UserProject.fromTests(root, "cluster").withReadmePom();
    project.addDependency("org.apache.flink", "flink-connector-kafka", "5.0.0-2.2");
    project.addDependency("org.apache.flink", "flink-connector-jdbc-postgres", "4.1.0-2.2");
    project.addDependency("org.postgresql", "postgresql", "42.7.8");
    String rocksDb = new Page("docs/cluster.md").blocks("xml").get(0).text();
    project.write(
        "pom.xml",
        Files.readString(project.file("pom.xml"))
            .replace("</dependencies>", rocksDb + "</dependencies>"));
    project.maven("package").withStatus(0);
    cluster =
        StandaloneFlink.session(
            temp.resolve("session"), project.jvmOptions(), StandaloneFlink.Workers.ONE_SMALL);
  }

  @BeforeEach
  void skipEarlierRows() throws IOException {
    linesBefore = cluster.printed().size();
  }

  @AfterAll
  static void stop() {
    if (cluster != null) {
      cluster.close();
    }
  }

  @Test
  void theJarSharesNoClassWithTheDistribution() throws IOException {
    List<String> shared = new ArrayList<>();
    try (ZipFile job = new ZipFile(project.file(JAR).toFile())) {
      for (Path library : filesBelow(StandaloneFlink.lib())) {
        try (ZipFile flink = new ZipFile(library.toFile())) {
          flink.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.matches("org/(apache/(flink|logging)|slf4j|rocksdb)/.*\\.class"))
              .filter(name -> job.getEntry(name) != null)
              .forEach(shared::add);
        }
      }
    }
    assertThat(shared).isEmpty();
  }

  @Test
  void millraceUsesOnlyClassesThatAJobCanSeeOnACluster() throws IOException {
    String classPath =
        filesBelow(StandaloneFlink.lib()).stream()
            .map(Path::toString)
            .collect(Collectors.joining(":"));
    StringWriter report = new StringWriter();
    PrintWriter out = new PrintWriter(report);

    int status =
        ToolProvider.findFirst("jdeps")
            .orElseThrow()
            .run(
                out,
                out,
                "--multi-release=17",
                "-verbose:class",
                "-include",
                "(dev\\.millrace|com\\.example)\\..*",
                "-cp",
                classPath,
                project.file(JAR).toString());

    assertThat(status).as("%s", report).isZero();
    assertThat(report.toString().lines())
        .anyMatch(line -> line.contains("flink-dist"))
        .filteredOn(line -> line.endsWith("not found"))
        .isEmpty();
  }

  @Test
  void jobSubmitStartsScores() throws Exception {
    Outcome submitted = onCluster("submit", "scores").withStatus(0);

    String id = jobId(submitted);
    assertThat(submitted.lines())
        .containsExactly("Job ID: " + id, cluster.url() + "/#/job/running/" + id + "/overview");
    assertScoresRuns(cluster, id);
    onCluster("stop", "scores", "--no-savepoint").withStatus(0);
    assertThat(cluster.get("/jobs/" + id).get("state").asText()).isEqualTo("CANCELED");
  }

  @Test
  void flinkRunStartsScores() throws Exception {
    Outcome run = flink(cluster, Map.of(), "run", "-d", project.file(JAR).toString(), "scores");

    assertScoresRuns(cluster, jobId(run.withStatus(0)));
    onCluster("stop", "scores", "--no-savepoint").withStatus(0);
  }

  @Test
  void applicationModeStartsScoresAndHidesTheJobManagersVariables() throws Exception {
    try (StandaloneFlink application =
        StandaloneFlink.application(
            temp.resolve("application"),
            project.jvmOptions(),
            project.file(JAR),
            SECRET,
            "scores")) {
      application.await("the job", () -> !application.get("/jobs").get("jobs").isEmpty());

      JsonNode jobs = application.get("/jobs").get("jobs");
      assertThat(jobs).hasSize(1);
      String id = jobs.get(0).get("id").asText();
      assertScoresRuns(application, id);
      assertNoSecretAround(application, id, "");
    }
  }

  /** {@code flink run} plans behind the planner loader, and {@code job submit} on its own Flink. */
  @ParameterizedTest
  @ValueSource(strings = {"flink run", "job submit"})
  void editedPlansAndOperatorsGiveTheRightRows(String client) throws Exception {
    String input = "--param=input=" + project.file("orders.csv");
    String product = "--param=product=o'clock";

    Outcome run =
        client.equals("flink run")
            ? flink(
                cluster, Map.of(), "run", project.file(JAR).toString(), "edited", input, product)
            : onCluster("submit", "edited", "--wait", input, product);

    run.withStatus(0);
    assertThat(rowsOf("windows"))
        .containsExactlyInAnyOrder(
            "[2026-03-10T09:59:15, 2026-03-10T10:00:15, 2]",
            "[2026-03-10T10:00:15, 2026-03-10T10:01:15, 5]",
            "[2026-03-10T10:02:15, 2026-03-10T10:03:15, 3]");
    assertThat(rowsOf("largest")).containsExactlyInAnyOrder("[tea, 5, 7]", "[o'clock, 3, 4]");
    assertThat(rowsOf("totals")).containsExactlyInAnyOrder("[tea, 12]", "[o'clock, 5]");
    assertThat(rowsOf("chosen")).containsExactlyInAnyOrder("[2]", "[3]");
    assertThat(rowsOf("reasons"))
        .containsExactlyInAnyOrder(
            "[windows, arrived late: its window had closed]",
            "[orders, fails the check 'positive' with {\"quantity\":0}]");
  }

  @Test
  void aBatchJobComputesASharedViewOnce() throws Exception {
    Outcome run =
        flink(
            cluster,
            Map.of(),
            "run",
            project.file(JAR).toString(),
            "batched",
            "--parallelism=2",
            "--param=input=" + project.file("orders.csv"),
            "--param=output=" + project.file("shares"));

    assertThat(steps(cluster, jobId(run.withStatus(0))))
        .containsOnlyOnce("TableSourceScan")
        .containsPattern("totals: \\[\\d+]:\\w*Aggregate");
    assertThat(CsvFolder.rows(project.file("shares"), "product,quantity,everything"))
        .containsExactlyInAnyOrder("tea,12,17", "o'clock,5,17");
  }

  @Test
  void aSavepointCarriesStateToRocksDbAndToMoreTasksAndASecretStaysHidden() throws Exception {
    String[] params = {
      "--param=input=" + project.file("visits"), "--param=output=" + project.file("first")
    };
    visit("1.csv", "ann,1", "a--b,2", SECRET.get("MILLRACE_PASSWORD") + ",3");
    Outcome first = onCluster("submit", "watching", params).withStatus(0);
    cluster.await("the first rows", () -> firstVisits().size() >= 3);

    assertThat(onCluster("status", "watching").withStatus(0).out())
        .contains("watching: RUNNING", jobId(first), "Last checkpoint: file:");
    assertNoSecretAround(cluster, jobId(first), first.toString());
    String savepoint = onCluster("stop", "watching").withStatus(0).out().strip();
    visit("2.csv", "ann,4", "bob,5");
    Outcome second =
        onCluster(
                "submit",
                "watching",
                params[0],
                params[1],
                "--from-savepoint=" + savepoint,
                "--parallelism=2",
                "-Dstate.backend.type=rocksdb")
            .withStatus(0);
    cluster.await("the next row", () -> firstVisits().contains("bob,5"));
    String backend = cluster.reply("/jobs/" + jobId(second) + "/checkpoints/config");
    onCluster("stop", "watching").withStatus(0);

    assertThat(backend).contains("RocksDB");
    assertThat(firstVisits()).containsExactlyInAnyOrder("ann,1", "a--b,2", ",3", "bob,5");
  }

  @Test
  void anUpgradeCarriesRunningTotalsAcrossAnEditToMoreTasks() throws Exception {
    String file = "src/main/pipelines/takings.yaml";
    String spec = Files.readString(project.file(file));
    String input = "--param=input=" + project.file("takings");
    project.write("takings/1.csv", "shop,cents\nnorth,100\nsouth,20\n");
    onCluster("submit", "takings", input).withStatus(0);
    cluster.await("the first totals", () -> rowsOf("takings").size() == 2);
    UserProject next = new UserProject(temp.resolve("next")).withReadmePom();
    next.write(file, spec);
    next.maven("millrace:lock").withStatus(0);

    next.write(file, spec.replace("sum(cents)", "count(cents)"));
    assertThat(next.maven("generate-sources").withStatus(1).out())
        .contains("takings.yaml:16:7: error: the grouping of view 'totals' cannot be restored");
    next.write(
        file,
        spec.replace(
                "  totals:",
                "  large: {from: payments, where: cents > 4}\n  sums:\n    renamed-from: totals")
            .replace(
                "  takings: {from: totals",
                "  large: {from: large, connector: print}\n  takings: {from: sums"));
    next.maven("package").withStatus(0);
    Outcome upgrade =
        next.job("upgrade", "takings", "--cluster", cluster.url(), input, "--parallelism=2")
            .withStatus(0);
    project.write("takings/.draft", "shop,cents\nnorth,5\nwest,1\n");
    Files.move(project.file("takings/.draft"), project.file("takings/2.csv"));
    cluster.await(
        "the next totals",
        () ->
            String.join("", cluster.printed()).contains("[west, 1]")
                && String.join("", cluster.printed()).contains("+U[north"));

    assertThat(rowsOf("takings"))
        .containsExactlyInAnyOrder("[north, 105]", "[south, 20]", "[west, 1]");
    assertThat(rowsOf("large")).containsExactly("[north, 5]");
    assertThat(
            cluster.get("/jobs/" + jobId(upgrade)).get("vertices").findValuesAsText("parallelism"))
        .containsOnly("2");
    onCluster("stop", "takings", "--no-savepoint").withStatus(0);
  }

  /** The second URL is one that the driver cannot parse, and so quotes. */
  @ParameterizedTest
  @CsvSource({"shop, 10s, refused", "a/b, 10s, parse URL", "a/b, 0s, parse URL"})
  void aSecretStaysHiddenWhenConnectorsFailOnIt(String database, String check, String cause)
      throws Exception {
    Outcome run =
        flink(
            cluster,
            SECRET,
            "run",
            project.file(JAR).toString(),
            "unconnected",
            "-Dmillrace.server-check-timeout=" + check,
            "--param=database=" + database,
            "--param=port=" + Programs.freePort());

    assertThat(run.withStatus(1).err()).contains(cause);
    assertThat(run.err().contains("sink 'database': cannot connect to jdbc:postgresql:"))
        .isEqualTo(!check.equals("0s"));
    for (String id : cluster.get("/jobs").findValuesAsText("id")) {
      assertNoSecretAround(cluster, id, run.toString());
    }
  }

  @Test
  void rocksDbHoldsMoreStateThanTheHeapOnAClusterAndLocally() throws Exception {
    assertThat(Files.readString(project.file("src/main/pipelines/large.yaml")))
        .contains(new Page("docs/cluster.md").blocks("yaml").get(1).text());
    String all = "[10000, 320000000]";

    String id = jobId(onCluster("submit", "large").withStatus(0));
    Outcome local =
        Outcome.of(
            project.root(),
            Map.of("JAVA_OPTS", UserProject.QUICK_JVM + " -Xmx256m", "JOB_CLASS_DATA", "off"),
            List.of(project.file("target/millrace/bin/job").toString(), "run", "large"));
    cluster.await("the job's end", () -> cluster.get("/jobs/" + id).get("end-time").asLong() > 0);

    assertThat(rowsOf("complete")).containsExactly(all);
    assertThat(local.withStatus(0).lines()).singleElement().asString().endsWith(all);
  }

  @Test
  void aBadRecordFailsAStreamOnceAndIsLocated() throws Exception {
    project.write("bad/visits.csv", "name,page\nann,12x\n");

    Outcome run =
        onCluster(
            "submit",
            "watching",
            "--wait",
            "-Dpipeline.name=bad",
            "--param=input=" + project.file("bad"),
            "--param=output=" + project.file("never"));

    assertThat(run.withStatus(1).err())
        .contains("visits.csv, line 2: column 'page': '12x'")
        .hasLineCount(2);
    assertThat(cluster.get("/jobs/" + jobId(run) + "/exceptions").findValue("entries")).hasSize(1);
    assertThat(onCluster("status", "bad").withStatus(1).out()).contains("bad: FAILED");
  }

  @Test
  void aClosedPortGetsAShortMessageSoon() throws Exception {
    String url = "http://127.0.0.1:" + Programs.freePort();
    Instant start = Instant.now();

    Outcome submitted = project.job("submit", "scores", "--cluster", url);

    assertThat(Duration.between(start, Instant.now())).isLessThan(Duration.ofSeconds(30));
    assertThat(submitted.withStatus(1).err())
        .startsWith("error: cannot reach a Flink cluster at " + url)
        .contains("refused")
        .hasLineCount(2);
  }

  private static Outcome onCluster(String command, String pipeline, String... options)
      throws Exception {
    List<String> all = new ArrayList<>(List.of(command, pipeline, "--cluster", cluster.url()));
    all.addAll(List.of(options));
    all.add("--log=" + cluster.logs().resolve("job.log"));
    return project.job(SECRET, all.toArray(String[]::new));
  }

  /** One job, whose one source feeds two sinks that have both had rows. */
  private static void assertScoresRuns(StandaloneFlink flink, String id) throws Exception {
    flink.await(
        "rows in both groupings",
        () ->
            flink.get("/jobs/" + id).findValues("read-records").stream()
                    .filter(count -> count.asLong() > 0)
                    .count()
                == 2);

    JsonNode job = flink.get("/jobs/" + id);
    assertThat(job.get("name").asText()).isEqualTo("scores");
    assertThat(job.get("state").asText()).isEqualTo("RUNNING");
    assertThat(String.join("\n", job.get("vertices").findValuesAsText("name")))
        .containsOnlyOnce("Source: ")
        .contains("Source: scores", "totals[", "best[")
        .containsPattern("total_scores: \\w*GroupAggregate")
        .containsPattern("best_scores: \\w*GroupAggregate");
    assertThat(steps(flink, id)).contains("total_scores: [", "best_scores: [");
    assertThat(Pattern.compile("Sink\\(|Writer").matcher(steps(flink, id)).results()).hasSize(2);
  }

  private static String steps(StandaloneFlink flink, String id) throws Exception {
    return String.join("\n", flink.get("/jobs/" + id + "/plan").findValuesAsText("description"));
  }

  /** The rows that remain of a print sink's changes. */
  private List<String> rowsOf(String sink) throws IOException {
    List<String> rows = new ArrayList<>();
    for (String line : cluster.printed().stream().skip(linesBefore).toList()) {
      Matcher change = Pattern.compile(sink + "> ([+-])[IUD](.*)").matcher(line);
      if (change.matches() && change.group(1).equals("+")) {
        rows.add(change.group(2));
      } else if (change.matches()) {
        assertThat(rows.remove(change.group(2))).as("%s takes back a row", line).isTrue();
      }
    }
    return rows;
  }

  private static void visit(String file, String... rows) throws IOException {
    project.write("visits/.draft", "name,page\n" + String.join("\n", rows) + "\n");
    Files.move(project.file("visits/.draft"), project.file("visits/" + file));
  }

  private static List<String> firstVisits() throws IOException {
    return CsvFolder.rows(project.file("first"), "name,page");
  }

  /** Searches the command's output, the logs, the build's files and the REST API's replies. */
  private static void assertNoSecretAround(StandaloneFlink flink, String id, String output)
      throws Exception {
    SecretSearch search = new SecretSearch();
    search.text("the command", output);
    search.replies(flink, id);
    search.files(flink.logs(), project.file("target/millrace-work"), project.file(JAR));
    assertThat(search.findings()).isEmpty();
  }

  private static List<Path> filesBelow(Path folder) throws IOException {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(Files::isRegularFile).toList();
    }
  }
}
