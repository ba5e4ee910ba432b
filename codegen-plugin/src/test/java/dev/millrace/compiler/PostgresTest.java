package dev.millrace.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.millrace.servers.Login;
import dev.millrace.servers.Postgres;
import dev.millrace.servers.Programs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.logging.Handler;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Specs against a real PostgreSQL. */
@Tag("postgres")
class PostgresTest {
  private static final String PRODUCTS =
      """
      sources:
        products: {connector: jdbc, options: {$DB, table-name: products}, columns: {id: INT, kind: STRING}, primary-key: [id]}
      """;
  private static final String PRINTED = "sinks:\n  out: {from: products, connector: print}\n";

  private static Postgres database;
  @TempDir Path folder;

  @BeforeAll
  static void startDatabase(@TempDir Path data) throws Exception {
    database = new Postgres(data);
  }

  @AfterAll
  static void stopDatabase() throws Exception {
    database.stop();
  }

  @BeforeEach
  void makeTables() throws SQLException {
    database.execute(
        """
        DROP SCHEMA public CASCADE;
        CREATE SCHEMA public;
        CREATE TABLE products (id int PRIMARY KEY, kind text);
        INSERT INTO products VALUES (1, 'tea'), (2, '苹果');
        CREATE TABLE totals (kind text PRIMARY KEY, total bigint);
        """);
  }

  @Test
  void valuesAreCopiedUnchanged() throws SQLException {
    database.execute(
        """
        CREATE TABLE a (i int, l bigint, d numeric(10, 2), f float8, b boolean, s text, day date, at timestamp(6), raw bytea);
        CREATE TABLE b (LIKE a);
        INSERT INTO a VALUES (1, 3000000000, 100.00, 0.1, true, 'it''s 苹果', '2024-02-29', '2024-03-10 02:30:00.123456', 'x');
        INSERT INTO a DEFAULT VALUES;
        INSERT INTO a (i) SELECT generate_series(2, 2500);
        """);

    run("""
        sources:
          a:
            connector: jdbc
            options: {$DB, table-name: a}
            columns: {i: INT, l: BIGINT, d: "DECIMAL(10, 2)", f: DOUBLE, b: BOOLEAN, s: STRING, day: DATE, at: TIMESTAMP(6), raw: BYTES}
        sinks:
          b: {from: a, connector: jdbc, options: {$DB, table-name: b}}
        """)
        .finish();

    assertThat(database.rows("b")).hasSize(2501).isEqualTo(database.rows("a"));
  }

  @Test
  void aLookupSeesTheTableAsItIsAndTotalsAreUpserted() throws Exception {
    Path orders = Files.createDirectory(folder.resolve("orders"));
    Run run =
        run(
            PRODUCTS
                + """
                  orders: {connector: filesystem, format: json, options: {path: '%s', source.monitor-interval: 100ms}, columns: {product: INT, amount: INT}}
                views:
                  totals:
                    from: orders
                    join: {with: products, as-of: now, on: product = products.id}
                    group-by: [kind]
                    aggregate: {total: sum(amount)}
                    having: total < 100
                sinks:
                  totals: {from: totals, connector: jdbc, options: {$DB, table-name: totals}}
                """
                    .formatted(orders));

    try (Running job = run.start()) {
      drop(
          orders.resolve("1.json"),
          "{\"product\": 1, \"amount\": 2}\n{\"product\": 2, \"amount\": 5}\n{\"product\": 9, \"amount\": 1}\n");
      job.await(outcome -> database.rows("totals").equals(List.of("(tea,2)", "(苹果,5)")));
      database.execute("INSERT INTO products VALUES (9, 'tea')");
      drop(
          orders.resolve("2.json"),
          "{\"product\": 9, \"amount\": 1}\n{\"product\": 2, \"amount\": 100}\n");
      job.await(outcome -> database.rows("totals").equals(List.of("(tea,3)")));
    }

    assertThat(database.rows("totals")).containsExactly("(tea,3)");
  }

  @Test
  void changeDataThatIsLookedUpLeavesNoOldRowBehindWhenTheTableChanges() throws Exception {
    database.execute("CREATE TABLE sold (product int PRIMARY KEY, kind text, total bigint)");
    Path orders = Files.createDirectory(folder.resolve("orders"));
    Run run =
        run(
            PRODUCTS
                + """
                  orders: {connector: filesystem, format: debezium-json, options: {path: '%s', source.monitor-interval: 100ms}, columns: {product: INT, amount: INT}}
                views:
                  sums: {from: orders, group-by: [product], aggregate: {total: sum(amount)}}
                  sold: {from: sums, join: {with: products, type: left, as-of: now, on: product = products.id}, select: [product, kind, total]}
                sinks:
                  sold: {from: sold, connector: jdbc, options: {$DB, table-name: sold}}
                """
                    .formatted(orders));
    String created = "{\"op\": \"c\", \"after\": {\"product\": %d, \"amount\": %d}}\n";
    String deleted = "{\"op\": \"d\", \"before\": {\"product\": %d, \"amount\": %d}}\n";

    try (Running job = run.start()) {
      drop(
          orders.resolve("1.json"),
          created.formatted(1, 2) + created.formatted(1, 3) + created.formatted(2, 5));
      job.await(outcome -> database.rows("sold").equals(List.of("(1,tea,5)", "(2,苹果,5)")));
      database.execute(
          "UPDATE products SET kind = 'herbs' WHERE id = 1; DELETE FROM products WHERE id = 2");
      drop(orders.resolve("2.json"), deleted.formatted(1, 2) + deleted.formatted(2, 5));
      job.await(outcome -> database.rows("sold").equals(List.of("(1,herbs,3)")));
    }

    assertThat(database.rows("sold")).containsExactly("(1,herbs,3)");
  }

  @Test
  void aWrongPasswordIsNamed() throws InterruptedException {
    Run run = run(PRODUCTS + PRINTED);
    run.checkServers();

    assertThatThrownBy(run.param("password", "wrong")::checkServers)
        .hasMessage(
            "source 'products': cannot connect to %s\n  because: FATAL: password authentication failed for user \"shop\"",
            database.url());
  }

  @Test
  void aDatabaseThatIsNotThereIsNamed() {
    String nowhere = "jdbc:postgresql://127.0.0.1:" + Programs.freePort() + "/shop";

    assertThatThrownBy(
            run(PRODUCTS.replace("$DB", "url: '" + nowhere + "'") + PRINTED)::checkServers)
        .hasMessage(
            "source 'products': cannot connect to %s\n  because: ConnectException: Connection refused",
            nowhere);
  }

  @Test
  void aSecretInTheUrlReachesTheDatabaseForScansLookupsAndWrites() {
    String inUrl = "url: '%s?user=shop&password=${password}'".formatted(database.url());
    String spec =
        PRODUCTS
            + """
            views:
              totals:
                from: products
                as: scanned
                join: {with: products, as-of: now, on: scanned.id = products.id}
                select: [products.kind, total: scanned.id + 10]
            sinks:
              totals: {from: totals, connector: jdbc, options: {$DB, table-name: totals}}
            """;

    run(spec.replace("$DB", inUrl)).finish();

    assertThat(database.rows("totals")).containsExactly("(tea,11)", "(苹果,12)");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"/a/b?password=${password}", "/a?password=${password}%zz", "${password}/a"})
  void aDriverThatQuotesItsUrlShowsNoSecret(String ending) {
    String url = database.url().replaceFirst("/postgres$", "") + ending;
    String sink =
        "sinks:\n  out: {from: products, connector: jdbc, options: {url: '%s', table-name: t}}";
    ByteArrayOutputStream logged = new ByteArrayOutputStream();
    Handler log = new StreamHandler(logged, new SimpleFormatter());
    Logger.getLogger("").addHandler(log);

    Throwable failure = catchThrowable(run(PRODUCTS + sink.formatted(url))::finish);

    Logger.getLogger("").removeHandler(log);
    log.flush();
    assertThat(ExceptionUtils.stringifyException(failure) + logged.toString(UTF_8))
        .contains("Unable to parse URL", "******")
        .doesNotContain(Login.TELLTALE);
  }

  @Test
  void aRowThatTheDatabaseRefusesFailsTheJobAndLeavesNoConnectionOpen() {
    String spec =
        """
        views:
          twice: {from: products, select: [kind: "'tea'", total: id + 10]}
        sinks:
          totals: {from: twice, connector: jdbc, options: {$DB, table-name: totals, sink.max-retries: 0}}
        """;

    assertThatThrownBy(run(PRODUCTS + spec)::finish).hasStackTraceContaining("duplicate key");

    assertThat(run(PRODUCTS + PRINTED).finish().rows()).as("a job after it").hasSize(2);
    assertThat(database.rows("(SELECT query FROM pg_stat_activity WHERE query LIKE 'INSERT%')"))
        .isEmpty();
  }

  private void drop(Path file, String text) throws IOException {
    Files.move(Files.writeString(folder.resolve("whole"), text), file);
  }

  private Run run(String spec) {
    String login =
        "url: '%s', username: %s, password: '${password}'".formatted(database.url(), Login.USER);
    String whole = "millrace: 1\nparams: {password: {secret: true}}\n" + spec.replace("$DB", login);
    return new Run(Build.of(folder, Map.of("job.yaml", whole)).interpreted())
        .param("password", Login.PASSWORD);
  }
}
