package dev.millrace.runtime.launcher;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.UsageException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.flink.api.common.JobStatus;
import org.apache.flink.client.program.StreamContextEnvironment;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.core.execution.DefaultExecutorServiceLoader;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against a session cluster that has this test's classes, so the jar that is sent can be empty. */
class ClusterTest {
  private static final String SUM = "SELECT SUM(n) AS n FROM numbers";
  private static final TestPipeline SALES = TestPipeline.batch("sales").printing("total", SUM);
  private static final String OLDER_OVERVIEW =
      """
      {"taskmanagers": 1, "slots-total": 1, "slots-available": 1, "jobs-running": 0,
       "jobs-finished": 0, "jobs-cancelled": 0, "jobs-failed": 0,
       "flink-version": "1.20.3", "flink-commit": "0"}
      """;

  @TempDir static Path folder;
  private static MiniCluster cluster;
  private static URI address;
  private static Path jar;

  @BeforeAll
  static void startTheCluster() throws Exception {
    Configuration settings = new Configuration();
    settings.set(RestOptions.BIND_ADDRESS, "127.0.0.1");
    settings.set(JobManagerOptions.BIND_HOST, "127.0.0.1");
    settings.set(WebOptions.REFRESH_INTERVAL, Duration.ofMillis(1));
    cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumSlotsPerTaskManager(2)
                .withRandomPorts()
                .build());
    cluster.start();
    address = cluster.getRestAddress().join();
    jar = folder.resolve("job.jar");
    new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
  }

  @AfterAll
  static void stopTheCluster() throws Exception {
    cluster.close();
  }

  @Test
  void submitsAndWaitsForABatchJob() {
    JobCall call = call(SALES, "submit", "--jar", jar, "--wait").exits(0);

    assertThat(call.out())
        .contains("total> +I[55]")
        .anyMatch(line -> line.matches("Job ID: [0-9a-f]{32}"))
        .anyMatch(line -> line.startsWith(address + "/#/job/"));
    assertThat(call(SALES, "status").exits(0).out()).startsWith("sales: FINISHED");
    assertThat(call(SALES, "stop").exits(2).err()).contains("no job 'sales' is running");
  }

  @Test
  void aBatchJobDoesNotStartWithoutItsBroker() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String broker = "127.0.0.1:" + silent.getLocalPort();
      Endpoint kafka =
          Endpoint.of("kafka")
              .format("json")
              .option("topic", "totals")
              .option("properties.bootstrap.servers", broker);
      TestPipeline lonely = TestPipeline.batch("lonely").writing("total", SUM, arguments -> kafka);

      JobCall call = call(lonely, "submit", "--jar", jar, "-Dmillrace.server-check-timeout=2s");

      assertThat(call.exits(1).err())
          .startsWith(
              "error: sink 'total': cannot connect to Kafka at %s\n  because: no answer in 2 seconds"
                  .formatted(broker));
    }
  }

  @Test
  void aFailedJobGivesItsCauseAndExitsWithOne() {
    TestPipeline bad =
        TestPipeline.batch("bad").printing("all", "SELECT trouble(n, 'data') AS n FROM numbers");

    assertThat(call(bad, "submit", "--jar", jar, "--wait").exits(1).err())
        .startsWith("error: numbers.csv:1: not a number\n");
    assertThat(call(bad, "status").exits(1).out())
        .startsWith("bad: FAILED")
        .anyMatch(line -> line.startsWith("Last failure: "));
  }

  @Test
  void aStreamStopsWithASavepointThatOnlyAJobWhichFitsCanRestore() {
    Path checkpoints = folder.resolve("checkpoints");
    String directory = "-Dexecution.checkpointing.dir=" + checkpoints.toUri();
    TestPipeline sums = stream(SUM);

    assertThat(call(sums, "submit", "--jar", jar).exits(2).err())
        .contains("neither the spec nor the cluster names a directory");
    call(sums, "submit", "--jar", jar, directory, "--param=last=100000").exits(0);
    assertThat(call(sums, "submit", "--jar", jar, directory).exits(2).err())
        .contains("orders is already running");
    Waiting.until(() -> call(sums, "status").out().toString().contains("Last checkpoint: "));
    String savepoint =
        call(sums, "stop").exits(0).out().stream()
            .filter(line -> line.contains("/savepoint-"))
            .findFirst()
            .orElseThrow();

    Object[] resume = {
      "--jar", jar, directory, "--param=last=100000", "--from-savepoint", savepoint
    };
    assertThat(call(stream(SUM.replace("SUM", "MAX")), "submit", resume).exits(1).err())
        .contains("Cannot map checkpoint/savepoint state");
    assertThat(call(stream(SUM + " WHERE n > 3"), "submit", resume).exits(2).err())
        .startsWith("error: the saved state does not fit this job:");
    call(sums, "submit", resume).exits(0);
    assertThat(call(sums, "stop", "--no-savepoint").exits(0).err()).contains("without a savepoint");
  }

  @Test
  void anUpgradeThatDoesNotFitOrDoesNotStartLosesNothing() {
    Object[] options = {
      "--jar",
      jar,
      "-Dexecution.checkpointing.dir=" + folder.resolve("upgrades").toUri(),
      "-Dpipeline.name=upgraded",
      "--param=last=100000",
      "--savepoint-dir",
      folder.resolve("savepoints").toUri()
    };
    Object[] accepting =
        Stream.concat(Stream.of(options), Stream.of("--accept-state-changes")).toArray();
    assertThat(call(stream(SUM), "upgrade", options).exits(2).err())
        .contains("no job 'upgraded' is running");
    call(stream(SUM), "submit", Arrays.copyOf(options, 5)).exits(0);
    Waiting.until(
        () ->
            new JobCall()
                .run("status", "upgraded", "--cluster", address)
                .out()
                .toString()
                .contains("Last checkpoint: "));

    assertThat(call(stream(SUM + " WHERE n > 3"), "upgrade", options).exits(2).err())
        .contains("changed meaning", "--accept-state-changes");
    assertThat(active("upgraded")).isOne();

    String failure =
        call(stream("SELECT SUM(trouble(n, 'bug')) AS n FROM numbers"), "upgrade", accepting)
            .exits(1)
            .err();
    assertThat(failure)
        .contains("the new version did not start: cannot take", "The savepoint is intact");
    assertThat(active("upgraded")).isZero();

    String[] back =
        failure
            .lines()
            .filter(line -> line.startsWith("  job submit"))
            .findFirst()
            .orElseThrow()
            .strip()
            .split(" ", -1);
    new JobCall(stream(SUM))
        .run(Stream.concat(Stream.of(back).skip(1), Stream.of("--jar", jar)).toArray())
        .exits(0);
    Waiting.until(
        () ->
            new JobCall()
                .run("status", "upgraded", "--cluster", address)
                .out()
                .toString()
                .contains("Last checkpoint: "));
    assertThat(call(stream(SUM), "upgrade", options).exits(0).err())
        .contains("Version 1 of upgraded is running.");
    new JobCall().run("stop", "upgraded", "--cluster", address, "--no-savepoint").exits(0);
  }

  private static long active(String name) {
    return cluster.listJobs().join().stream()
        .filter(
            job -> job.getJobName().equals(name) && !job.getJobState().isGloballyTerminalState())
        .count();
  }

  @Test
  void underFlinksOwnClientTheJobGoesToItsCluster() {
    Configuration client = new Configuration();
    client.set(DeploymentOptions.TARGET, "remote");
    client.set(DeploymentOptions.ATTACHED, true);
    client.set(RestOptions.ADDRESS, address.getHost());
    client.set(RestOptions.PORT, address.getPort());
    StreamContextEnvironment.setAsContext(
        new DefaultExecutorServiceLoader(), client, getClass().getClassLoader(), false, true);
    try {
      Launcher.run(TestPipeline.batch("by-flink").printing("total", SUM), "--param", "last=3");

      assertThatThrownBy(() -> Launcher.run(stream(SUM)))
          .isInstanceOf(UsageException.class)
          .hasMessageContaining("execution.checkpointing.dir");
    } finally {
      StreamContextEnvironment.unsetAsContext();
    }
    assertThat(cluster.listJobs().join())
        .anyMatch(
            job -> job.getJobName().equals("by-flink") && job.getJobState() == JobStatus.FINISHED);
  }

  @Test
  void namesAClusterThatIsGoneOrOnAnotherRelease() throws IOException {
    HttpServer older =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    older.createContext(
        "/",
        exchange -> {
          byte[] overview = OLDER_OVERVIEW.getBytes(UTF_8);
          exchange.sendResponseHeaders(200, overview.length);
          exchange.getResponseBody().write(overview);
          exchange.close();
        });
    older.start();
    String url = "127.0.0.1:" + older.getAddress().getPort();
    Object[] status = {
      "status",
      "sales",
      "--cluster",
      url + "/#/overview",
      "--log",
      folder.resolve("log"),
      "-Drest.retry.delay=1ms"
    };
    try {
      assertThat(new JobCall().run(status).exits(1).err())
          .startsWith("error: the cluster at http://" + url + " runs Flink 1.20.3");
    } finally {
      older.stop(0);
    }
    assertThat(new JobCall().run(status).exits(1).err())
        .startsWith("error: cannot reach a Flink cluster at http://" + url)
        .hasLineCount(2);
  }

  @Test
  void refusesAnAddressWithAPasswordWithoutShowingIt() {
    JobCall call =
        new JobCall()
            .run("status", "sales", "--cluster", "http://me:hunter2@" + address.getAuthority());

    assertThat(call.exits(2).err()).contains("--cluster takes").doesNotContain("hunter2");
  }

  private static TestPipeline stream(String query) {
    return TestPipeline.streaming("orders", 10)
        .writing("total", query, arguments -> Endpoint.of("blackhole"));
  }

  private static JobCall call(Pipeline pipeline, String command, Object... options) {
    Stream<Object> common =
        Stream.of(
            command, pipeline.info().name(), "--cluster", address, "--log", folder.resolve("log"));
    return new JobCall(pipeline).run(Stream.concat(common, Stream.of(options)).toArray());
  }
}
