package dev.millrace.compiler;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.launcher.Terminal;
import dev.millrace.servers.Broker;
import dev.millrace.servers.Login;
import dev.millrace.servers.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Specs against a real broker, with no options but its address and a topic. */
class KafkaTest {
  private static final String ORDERS =
      """
      sources:
        orders: {connector: kafka, format: csv, options: {$IN}, columns: {id: INT, amount: "DECIMAL(10, 2)"}}
      """;
  private static final String PRINTED = "sinks:\n  out: {from: orders, connector: print}\n";
  private static final String TO_THE_END = "$IN, scan.bounded.mode: latest-offset";

  private static Broker broker;
  @TempDir Path folder;
  private String in;
  private String out;

  @BeforeAll
  static void startBroker(@TempDir Path data) throws Exception {
    broker = new Broker(data);
  }

  @AfterAll
  static void stopBroker() {
    broker.close();
  }

  @BeforeEach
  void makeTopics() throws Exception {
    in = broker.newTopic(1);
    out = broker.newTopic(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"", ", properties.group.id: new"})
  void withoutCommittedOffsetsASourceStartsAtTheEarliest(String group) {
    broker.send(in, "1,1.50", "2,100");

    assertThat(run(ORDERS.replace("$IN", TO_THE_END + group) + PRINTED).finish().rows())
        .containsExactly("out> [1, 1.50]", "out> [2, 100.00]");
  }

  @Test
  void aPreviewLeavesTheGroupWhereItWasAndWritesNothing() {
    broker.send(in, "1,1", "2,2");
    String eager =
        ", properties.group.id: $GROUP, properties.enable.auto.commit: true, properties.auto.commit.interval.ms: 1";
    String spec =
        ORDERS.replace("$IN", TO_THE_END + eager.replace("$GROUP", in))
            + "mode: streaming\ncheckpoint: {every: 10ms}\n"
            + "sinks:\n  out: {from: orders, connector: kafka, format: csv, options: {$OUT}}";
    Pipeline pipeline = build("job", spec).compiled();

    for (int time = 0; time < 2; time++) {
      Terminal terminal = new Terminal(pipeline).run(List.of("run", "job", "--preview", "orders"));
      assertThat(terminal.out().lines()).as(terminal.err()).endsWith(" 1 |   1.00", " 2 |   2.00");
    }
    assertThat(broker.written(out)).isEmpty();
  }

  @Test
  void aSourceSkipsWhatAWriterTookBack() {
    broker.sendAndTakeBack(in, "1,1");
    broker.send(in, "2,2");

    try (Running job = run(ORDERS + PRINTED).start()) {
      assertThat(job.awaitLine("[2, ").rows()).containsExactly("out> [2, 2.00]");
    }
  }

  @Test
  void sinksPipelinesAndEnvironmentsWriteExactlyOnceSideBySide() throws Exception {
    String spec =
        ORDERS
            + """
            checkpoint: {every: 200ms}
            environments: {test: {}}
            sinks:
              a: {from: orders, connector: kafka, format: json, options: {$OUT}}
              b: {from: orders, connector: kafka, format: csv, options: {$OUT}}
            """;
    Run first = run("first", spec);
    Run second = run("second", spec);
    broker.send(in, "1,100");

    try (Running one = first.start();
        Running two = first.environment("test").start();
        Running three = second.start()) {
      one.await(outcome -> broker.committed(out).size() >= 6);
      broker.send(in, "2,2");
      for (Running job : List.of(one, two, three)) {
        job.await(outcome -> broker.committed(out).size() >= 12);
      }
    }

    assertThat(broker.committed(out).stream().collect(groupingBy(message -> message, counting())))
        .isEqualTo(
            Map.of(
                "1,100.00",
                3L,
                "2,2.00",
                3L,
                "{\"id\":1,\"amount\":100.00}",
                3L,
                "{\"id\":2,\"amount\":2.00}",
                3L));
    assertThat(
            broker.transactionalIds().stream()
                .filter(id -> id.contains(out))
                .map(id -> id.substring(0, id.indexOf(out)))
                .distinct())
        .containsExactlyInAnyOrder(
            "millrace/first//a/",
            "millrace/first//b/",
            "millrace/first/test/a/",
            "millrace/first/test/b/",
            "millrace/second//a/",
            "millrace/second//b/");
  }

  @Test
  void whatWasWrittenAfterTheLastSavedStateIsCommittedOnce() {
    Run run =
        run(
            ORDERS
                + "checkpoint: {every: 1h}\nflink: {execution.checkpointing.min-pause: 1h}\nsinks:\n  out: {from: orders, connector: kafka, format: csv, options: {$OUT}}");
    broker.send(in, "1,1");
    try (Running job = run.start()) {
      job.await(outcome -> broker.written(out).size() == 1);
      run.restoring(job.stop(folder));
    }
    broker.send(in, "2,2");
    try (Running lost = run.start()) {
      lost.await(outcome -> broker.written(out).size() == 2);
    }

    try (Running job = run.start()) {
      job.await(outcome -> broker.written(out).size() == 3);
      job.stop(folder);
    }

    assertThat(committed(2)).containsExactly("1,1.00", "2,2.00");
  }

  @Test
  void withoutCheckpointsMessagesAppearAtOnce() {
    broker.send(in, "1,1");

    try (Running job =
        run(ORDERS
                + "checkpoint: none\nsinks:\n  out: {from: orders, connector: kafka, format: csv, options: {$OUT}}")
            .start()) {
      job.await(outcome -> !broker.committed(out).isEmpty());
      assertThat(broker.committed(out)).containsExactly("1,1.00");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "connector: upsert-kafka, format: json, options: {key.format: csv, ",
        "connector: kafka, format: debezium-json, options: {"
      })
  void aTableThatIsUpdatedReadsBackAsItEnded(String endpoint) {
    broker.send(in, "1,1", "2,5", "1,2", "3,1", "3,100");
    run(
            "write",
            ORDERS.replace("$IN", TO_THE_END)
                + """
                mode: streaming
                max-delay: 0s
                views:
                  small: {from: orders, group-by: [id], aggregate: {total: sum(amount)}, having: total < 50}
                sinks:
                  out: {from: small, %s$OUT}}
                """
                    .formatted(endpoint))
        .finish();
    int count = broker.written(out).size();
    committed(count);

    Run reader =
        run(
            "read",
            """
            sources:
              orders: {columns: {id: INT, total: "DECIMAL(38, 2)"}, primary-key: [id], %s$OUT, scan.bounded.mode: latest-offset}}
            """
                    .formatted(endpoint)
                + PRINTED);

    assertThat(reader.finish().rows()).containsExactly("out> [1, 3.00]", "out> [2, 5.00]");
  }

  @Test
  void anEmptyPartitionHoldsWindowsBackOnlyUntilItIsIdle() throws Exception {
    in = broker.newTopic(2);
    broker.send(in, "2024-03-10 10:00:01", "2024-03-10 10:00:02", "2024-03-10 10:02:00");
    String spec =
        """
        sources:
          events: {connector: kafka, format: csv, options: {$IN}, columns: {at: TIMESTAMP(3)}, watermark: {on: at, idle: 1s}}
        views:
          minutes: {from: events, window: {size: 1 min}, aggregate: {n: count(*)}, select: [window_start, n], late: drop}
        sinks:
          out: {from: minutes, connector: print}
        """;
    Run run = run(spec);

    for (int tasks = 1; tasks <= 3; tasks += 2) {
      try (Running job = run.parallelism(tasks).start()) {
        assertThat(job.awaitLine("out> ").rows()).containsExactly("out> [2024-03-10T10:00, 2]");
      }
    }
  }

  @Test
  void aRefundAfterItsWindowClosedIsRejected() {
    String order = "{\"id\":%d,\"at\":\"2024-03-10 10:0%d:01\",\"amount\":10}";
    String created = "{\"op\":\"c\",\"after\":" + order + "}";
    String deleted = "{\"op\":\"d\",\"before\":" + order + "}";
    broker.send(
        in,
        created.formatted(1, 0),
        created.formatted(2, 0),
        created.formatted(3, 0),
        deleted.formatted(3, 0),
        created.formatted(4, 2));
    String spec =
        """
        sources:
          orders:
            connector: kafka
            format: debezium-json
            options: {$IN}
            columns: {id: INT, at: TIMESTAMP(3), amount: INT}
            watermark: {on: at}
        views:
          minutes: {from: orders, window: {size: 1 min}, aggregate: {total: sum(amount)}, select: [window_start, total], late: reject}
        sinks:
          out: {from: minutes, connector: print}
          rejects: {from: rejects, connector: print}
        """;

    try (Running job = run(spec).start()) {
      job.awaitLine("out> ");
      broker.send(in, deleted.formatted(2, 0));

      Run.Outcome outcome = job.awaitLine("rejects> ");
      assertThat(outcome.changes()).hasSize(2).startsWith("out> +I[2024-03-10T10:00, 20]");
      assertThat(outcome.changes().get(1)).contains("minutes", "\"id\":2");
    }
  }

  @Test
  void anUnreadableMessageIsRejectedAndTheNextIsRead() {
    broker.send(in, "{\"id\": 1}", "{\"id\": ", null, "{\"id\": 2}");
    String spec =
        """
        sources:
          orders: {connector: kafka, format: json, options: {%s}, columns: {id: INT}, on-error: reject}
        views:
          bad: {from: rejects, select: [position, record]}
        sinks:
          out: {from: orders, connector: print}
          bad: {from: bad, connector: kafka, format: json, options: {$OUT}}
        """;

    assertThat(run(spec.formatted(TO_THE_END)).finish().rows())
        .containsExactly("out> [1]", "out> [2]");
    assertThat(committed(1))
        .singleElement()
        .asString()
        .startsWith(
            "{\"position\":\"" + in + ", partition 0, offset 1\",\"record\":\"{\\\"id\\\":");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          kafka, format: json          | {"id": 1}                       | {"id": "x"} | column 'id'
          kafka, format: csv           | 1                               | x           | column 'id'
          kafka, format: flink-json    | {"id": 1}                       | {"id"       | Failed to deserialize JSON
          kafka, format: debezium-json | {"op": "c", "after": {"id": 1}} | {"op": "?"} | Corrupt Debezium
          """)
  void anUnreadableMessageStopsTheJobAtItsOffset(
      String connector, String good, String bad, String reason) throws Exception {
    in = broker.newTopic(2);
    broker.spread(in, 2, List.of(good, good, good, good, good, bad));
    String source = "sources:\n  orders: {connector: %s, options: {$IN}, columns: {id: INT}}\n";

    assertThatThrownBy(run(source.formatted(connector) + PRINTED)::finish)
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith("source 'orders': %s, partition 1, offset 2: %s", in, reason);
  }

  @Test
  void aViewThatFailsIsNotBlamedOnTheMessage() {
    broker.send(in, "2000000000,1");
    String spec =
        """
        views:
          small: {from: orders, select: [id: cast(id AS SMALLINT)]}
        sinks:
          out: {from: small, connector: print}
        """;

    assertThatThrownBy(run(ORDERS.replace("$IN", TO_THE_END) + spec)::finish)
        .hasMessageStartingWith("view 'small'");
  }

  @Test
  void aJobThatEndsWhileTheBrokerIsAwayLeavesItsTaskManagerAlive() throws Exception {
    broker.send(in, "1,1");
    String spec =
        """
        checkpoint: {every: 1h}
        flink: {execution.checkpointing.min-pause: 1h}
        sinks:
          out: {from: orders, connector: kafka, format: csv, options: {$OUT, properties.max.block.ms: 8000}}
        """;
    try (Running job = run(ORDERS + spec).start()) {
      job.await(outcome -> broker.written(out).size() == 1);
      broker.stop();
    } finally {
      broker.start();
    }

    assertThat(run(ORDERS.replace("$IN", TO_THE_END) + PRINTED).finish().rows()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"${password|jaas}", "\"${password}\""})
  void aWrongPasswordIsNamedBeforeTheStartAndTheRightOneGetsIn(String password) throws Exception {
    broker.send(in, "1,1");
    Run run =
        run(
            """
            params: {password: {secret: true}}
            sources:
              orders:
                connector: kafka
                format: csv
                columns: {id: INT, amount: INT}
                options:
                  topic: %s
                  scan.bounded.mode: latest-offset
                  properties.bootstrap.servers: %s
                  properties.security.protocol: SASL_PLAINTEXT
                  properties.sasl.mechanism: PLAIN
                  properties.sasl.jaas.config: >-
                    org.apache.kafka.common.security.plain.PlainLoginModule required
                    username="%s" password=%s;
            """
                    .formatted(in, broker.loginAddress(), Login.USER, password)
                + PRINTED);

    assertThatThrownBy(run.param("password", "wrong")::checkServers)
        .isInstanceOf(DataException.class)
        .hasMessage(
            "source 'orders': cannot connect to Kafka at %s\n  because: SaslAuthenticationException: Authentication failed: Invalid username or password",
            broker.loginAddress());
    run.param("password", Login.PASSWORD).checkServers();
    assertThat(run.finish().rows()).containsExactly("out> [1, 1]");
  }

  @Test
  void aBrokerThatIsNotThereIsNamed() {
    String nowhere = "127.0.0.1:" + Programs.freePort();
    Run run =
        run(
            ORDERS
                + "sinks:\n  out: {from: orders, connector: kafka, format: csv, options: {topic: t, properties.bootstrap.servers: '%s'}}"
                    .formatted(nowhere));

    assertThatThrownBy(run::checkServers)
        .hasMessage(
            "sink 'out': cannot connect to Kafka at %s\n  because: no answer in 10 seconds",
            nowhere);
  }

  /** A broker answers a commit before it has marked the messages as committed. */
  private List<String> committed(int count) {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    List<String> messages = broker.committed(out);
    while (messages.size() < count && System.nanoTime() - deadline < 0) {
      messages = broker.committed(out);
    }
    return messages;
  }

  private Run run(String spec) {
    return run("job", spec);
  }

  private Run run(String name, String spec) {
    return new Run(build(name, spec).interpreted());
  }

  private Build build(String name, String spec) {
    String options = "properties.bootstrap.servers: '" + broker.address() + "', topic: ";
    String whole =
        "millrace: 1\n" + spec.replace("$IN", options + in).replace("$OUT", options + out);
    return Build.of(folder.resolve(name), Map.of(name + ".yaml", whole));
  }
}
