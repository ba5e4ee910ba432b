package dev.millrace.it;

import static dev.millrace.it.FlinkCommand.jobId;
import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.servers.Broker;
import dev.millrace.servers.Login;
import dev.millrace.servers.Postgres;
import dev.millrace.servers.Programs;
import dev.millrace.servers.StandaloneFlink;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The shop example on a standalone cluster, with a broker and a database, all of which crash. */
@Tag("flink")
class ShopIT {
  private static final int EVENTS = Integer.getInteger("shop.events", 20_000);
  private static final int KILLS = Integer.getInteger("shop.kills", 1);
  private static final int PARTITIONS = 3;

  /** One at the start, then one before and one during each crash. */
  private static final int SLICES = 1 + 2 * (KILLS + 2);

  private static final Map<String, String> SECRETS =
      Map.of(
          "MILLRACE_KAFKA_PASSWORD", Login.PASSWORD, "MILLRACE_DATABASE_PASSWORD", Login.PASSWORD);

  private enum Crash {
    NONE,
    TASK_MANAGER,
    BROKER,
    DATABASE
  }

  private record Results(List<String> minutes, List<String> totals, List<String> rejects) {}

  @TempDir(cleanup = CleanupMode.ON_SUCCESS)
  static Path temp;

  private static UserProject project;
  private static StandaloneFlink cluster;
  private static Broker broker;
  private static Postgres database;
  private final SecretSearch search = new SecretSearch();

  @BeforeAll
  static void buildAndStart(@TempDir Path databaseFolder) throws Exception {
    project = UserProject.fromExample(temp.resolve("shop"), "shop");
    project.maven(SECRETS, "package", "millrace:report").withStatus(0);
    database = new Postgres(databaseFolder);
    database.execute(Files.readString(project.file("src/main/sql/tables.sql")));
    broker = new Broker(Files.createDirectory(temp.resolve("broker")));
    cluster =
        StandaloneFlink.session(
            temp.resolve("cluster"), project.jvmOptions(), StandaloneFlink.Workers.ONE_SMALL);
  }

  @AfterAll
  static void stop() throws Exception {
    try (StandaloneFlink unusedCluster = cluster;
        Broker unusedBroker = broker) {
      if (database != null) {
        database.stop();
      }
    }
  }

  @Test
  void crashesChangeNoResultAndShowNoSecret() throws Exception {
    List<Orders.Product> products =
        database.rows("products").stream().map(Orders.Product::parse).toList();
    Orders orders = new Orders(EVENTS, startOf(1), PARTITIONS, products);
    List<Crash> crashes = new ArrayList<>(Collections.nCopies(KILLS, Crash.TASK_MANAGER));
    crashes.add(KILLS / 2, Crash.BROKER);
    crashes.add(KILLS, Crash.DATABASE);

    Results calm = run("calm", orders, Collections.nCopies(crashes.size(), Crash.NONE));
    Results shaken = run("shaken", orders, crashes);

    assertThat(calm.minutes()).isEqualTo(orders.minutes());
    assertThat(calm.totals()).isEqualTo(orders.totals());
    assertThat(calm.rejects().stream().map(ShopIT::relationAndId).sorted().toList())
        .isEqualTo(orders.rejects());
    assertThat(shaken).isEqualTo(calm);
    search.files(cluster.logs(), cluster.state(), project.root());
    assertThat(search.findings()).isEmpty();
    search.files(temp.resolve("broker/server.properties"));
    assertThat(search.findings()).as("where the password is sure to be").hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      quoteCharacter = '"',
      textBlock =
          """
          MILLRACE_KAFKA_PASSWORD,    "source 'orders': cannot connect to Kafka at", Invalid username or password
          MILLRACE_DATABASE_PASSWORD, "source 'products': cannot connect to jdbc:",  password authentication failed
          """)
  void theClusterNamesAWrongPassword(String variable, String place, String cause) throws Exception {
    Map<String, String> secrets = new HashMap<>(SECRETS);
    secrets.put(variable, "not " + Login.PASSWORD);

    assertRefusedSoon(submit(secrets, Map.of()), place, cause);
  }

  @Test
  void theClusterNamesABrokerThatItCannotReach() throws Exception {
    String nowhere = "127.0.0.1:" + Programs.freePort();

    assertRefusedSoon(
        submit(SECRETS, Map.of("brokers", nowhere)),
        "source 'orders': cannot connect to Kafka at " + nowhere,
        "no answer in 10 seconds");
  }

  /** By the cluster's clock, since the start of a JVM takes any time on a busy machine. */
  private void assertRefusedSoon(Outcome submitted, String place, String cause) throws Exception {
    assertThat(submitted.withStatus(1).err())
        .startsWith("error: " + place)
        .contains(cause)
        .hasLineCount(3);
    assertThat(submitted.out()).isEmpty();
    assertThat(search.findings()).isEmpty();
    cluster.await("its end", () -> cluster.get("/overview").get("jobs-running").asInt() == 0);
    assertThat(cluster.get("/jobs/overview").get("jobs"))
        .filteredOn(job -> job.get("state").asText().equals("FAILED"))
        .isNotEmpty()
        .allSatisfy(job -> assertThat(job.get("duration").asLong()).isLessThan(30_000));
  }

  private Results run(String name, Orders orders, List<Crash> crashes) throws Exception {
    String in = broker.newTopic(PARTITIONS);
    String out = broker.newTopic(1);
    Path lake = project.file(name);
    database.execute("TRUNCATE totals");
    String id =
        jobId(
            submit(SECRETS, Map.of("orders-topic", in, "rejects-topic", out, "lake", lake))
                .withStatus(0));

    int slice = 0;
    send(orders, slice++, in);
    cluster.await("the first window", () -> !minutesIn(lake).isEmpty());
    for (Crash crash : crashes) {
      send(orders, slice++, in);
      awaitTotalsNear(startOf(slice));
      awaitCheckpoints(id, 1);
      int restores = count(id, "restored");
      if (crash == Crash.DATABASE) {
        database.stop();
      }
      send(orders, slice++, in);
      switch (crash) {
        case NONE -> {}
        case BROKER -> {
          broker.stop();
          broker.start();
        }
        case TASK_MANAGER -> {
          cluster.replaceTaskManager();
          cluster.await("a restore", () -> count(id, "restored") > restores);
        }
        case DATABASE -> {
          cluster.await("two retries", () -> count(id, "restored") > restores + 1);
          database.start();
        }
      }
    }
    String lastWindow = orders.minutes().get(orders.minutes().size() - 1).substring(0, 17);
    cluster.await(
        "the last window",
        () -> minutesIn(lake).stream().anyMatch(row -> row.startsWith(lastWindow)));
    awaitCheckpoints(id, 2);
    assertThat(cluster.reply("/jobs/" + id))
        .contains("sales: LookupJoin[", "minutes: GlobalWindowAggregate[", "Sink: totals[");
    search.replies(cluster, id);
    search.files(cluster.state());
    int restores = count(id, "restored");
    job(Map.of(), "stop").withStatus(0);

    List<String> rejects =
        broker.committed(out).stream().map(row -> row.replace(in, "TOPIC")).sorted().toList();
    System.out.printf(
        "%s: %d orders, %d restores, %d rejects committed of %d written%n",
        name, EVENTS, restores, rejects.size(), broker.written(out).size());
    return new Results(minutesIn(lake), database.rows("totals"), rejects);
  }

  private Outcome submit(Map<String, String> secrets, Map<String, Object> given) throws Exception {
    Map<String, Object> params = new HashMap<>(given);
    params.putIfAbsent("brokers", broker.loginAddress());
    params.putIfAbsent("kafka-protocol", "SASL_PLAINTEXT");
    params.putIfAbsent("database", database.url());
    params.putIfAbsent("lake", project.file("lake"));
    List<String> options =
        new ArrayList<>(
            List.of(
                "--parallelism=2",
                "-Dexecution.checkpointing.interval=2s",
                "-Drestart-strategy.type=exponential-delay",
                "-Drestart-strategy.exponential-delay.max-backoff=5s",
                "-Dexecution.checkpointing.num-retained=1000"));
    params.forEach((name, value) -> options.add("--param=" + name + "=" + value));
    return job(secrets, "submit", options.toArray(String[]::new));
  }

  private Outcome job(Map<String, String> secrets, String command, String... options)
      throws Exception {
    List<String> all = new ArrayList<>(List.of(command, "revenue", "--cluster", cluster.url()));
    all.add("--log=" + cluster.logs().resolve("job.log"));
    all.addAll(List.of(options));
    Outcome outcome = project.job(secrets, all.toArray(String[]::new));
    search.text("job " + command, outcome.toString());
    return outcome;
  }

  private static void send(Orders orders, int slice, String topic) {
    broker.spread(topic, PARTITIONS, orders.messages().subList(startOf(slice), startOf(slice + 1)));
  }

  private static int startOf(int slice) {
    return (int) ((long) EVENTS * slice / SLICES);
  }

  /** Keeps the crashes spread over the orders, which are sent faster than they are read. */
  private static void awaitTotalsNear(int sent) throws Exception {
    String enough = "(SELECT 1 FROM totals HAVING sum(orders) > %d)".formatted(sent / 100 * 98);
    cluster.await("the totals", () -> !database.rows(enough).isEmpty());
  }

  private static void awaitCheckpoints(String id, int more) throws Exception {
    int before = count(id, "completed");
    cluster.await("a checkpoint", () -> count(id, "completed") >= before + more);
  }

  private static int count(String id, String checkpoints) throws Exception {
    return cluster.get("/jobs/" + id + "/checkpoints").get("counts").get(checkpoints).asInt();
  }

  private static String relationAndId(String reject) {
    return reject.replaceFirst("\\{\"relation\":\"(\\w+)\".*\\\\\"id\\\\\":(\\d+).*", "$1 $2");
  }

  /** The rows of the files that a reader of the folder sees, in order. */
  private static List<String> minutesIn(Path lake) throws Exception {
    Path folder = lake.resolve("minutes");
    try (Stream<Path> files = Files.list(folder)) {
      if (files.noneMatch(file -> file.getFileName().toString().matches("[^._].*"))) {
        return List.of();
      }
    }
    return query(
        """
        SELECT format('({},{},{},{})', strftime(window_start, '%Y-%m-%d %H:%M:%S.%g'), category, orders, revenue::VARCHAR)
        FROM read_parquet(?) ORDER BY 1
        """,
        folder + "/[!._]*");
  }

  private static List<String> query(String sql, String parameter) throws SQLException {
    try (Connection duckDb = DriverManager.getConnection("jdbc:duckdb:");
        PreparedStatement statement = duckDb.prepareStatement(sql)) {
      statement.setString(1, parameter);
      List<String> rows = new ArrayList<>();
      try (ResultSet result = statement.executeQuery()) {
        while (result.next()) {
          rows.add(result.getString(1));
        }
      }
      return rows;
    }
  }
}
