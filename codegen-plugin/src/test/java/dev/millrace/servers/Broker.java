package dev.millrace.servers;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** A Kafka broker on loopback, with default settings but for its being the only one. */
public final class Broker implements AutoCloseable {
  private final int port = Programs.freePort();
  private final int loginPort = Programs.freePort();
  private final List<String> command;
  private final Path log;
  private final Admin admin;
  private Process process;

  public Broker(Path folder) throws Exception {
    Path settings = folder.resolve("server.properties");
    Files.writeString(
        settings,
        """
        process.roles=broker,controller
        node.id=1
        listeners=PLAINTEXT://127.0.0.1:%1$d,SASL_PLAINTEXT://127.0.0.1:%2$d,CONTROLLER://127.0.0.1:%3$d
        controller.listener.names=CONTROLLER
        listener.security.protocol.map=PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT,CONTROLLER:PLAINTEXT
        controller.quorum.voters=1@127.0.0.1:%3$d
        sasl.enabled.mechanisms=PLAIN
        listener.name.sasl_plaintext.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_%5$s="%6$s";
        log.dirs=%4$s
        log.cleaner.dedupe.buffer.size=2097152
        offsets.topic.num.partitions=1
        offsets.topic.replication.factor=1
        transaction.state.log.num.partitions=1
        transaction.state.log.replication.factor=1
        transaction.state.log.min.isr=1
        """
            .formatted(
                port,
                loginPort,
                Programs.freePort(),
                folder.resolve("data").toString().replace('\\', '/'),
                Login.USER,
                Login.PASSWORD.replace("\"", "\\\\\"")));
    String classPath =
        Path.of(System.getProperty("broker.scala", "target/broker-scala")).toAbsolutePath()
            + (File.separator + "*" + File.pathSeparator)
            + System.getProperty("java.class.path");
    log = folder.resolve("broker.log");
    String cluster = Uuid.randomUuid().toString();
    Programs.run(
        Programs.java(
            classPath,
            "kafka.tools.StorageTool",
            "format",
            "--cluster-id=" + cluster,
            "-c",
            settings.toString()),
        log);
    command = Programs.java(classPath, "kafka.Kafka", settings.toString());
    admin = Admin.create(client(Map.of()));
    start();
  }

  /** Ends the broker with {@code kill -9}. */
  public void stop() {
    process.destroyForcibly().onExit().join();
  }

  /** Starts the broker again after {@link #stop}. */
  public void start() throws IOException {
    process = Programs.start(command, log);
    Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
    assertThat(admin.describeCluster().nodes())
        .as(() -> Programs.read(log))
        .succeedsWithin(Duration.ofMinutes(2));
  }

  public String address() {
    return "127.0.0.1:" + port;
  }

  /** Where it asks for the {@link Login}. */
  public String loginAddress() {
    return "127.0.0.1:" + loginPort;
  }

  public String newTopic(int partitions) throws Exception {
    String name = UUID.randomUUID().toString();
    admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
    return name;
  }

  /** Writes to the topic's first partition. */
  public void send(String topic, String... messages) {
    spread(topic, 1, Arrays.asList(messages));
  }

  /** Deals the messages out to the topic's first partitions, in turn. */
  public void spread(String topic, int partitions, List<String> messages) {
    try (KafkaProducer<String, String> producer = producer(Map.of())) {
      for (int index = 0; index < messages.size(); index++) {
        write(producer, topic, index % partitions, messages.get(index));
      }
    }
  }

  /** Makes a topic with a partition for each file, and a message for each line. */
  public void load(String topic, List<Path> files) throws Exception {
    admin.createTopics(List.of(new NewTopic(topic, files.size(), (short) 1))).all().get();
    try (KafkaProducer<String, String> producer = producer(Map.of("batch.size", "262144"))) {
      for (int index = 0; index < files.size(); index++) {
        int partition = index;
        try (Stream<String> lines = Files.lines(files.get(partition))) {
          lines.forEach(line -> write(producer, topic, partition, line));
        }
      }
    }
  }

  /** Writes a message in a transaction, and aborts that. */
  public void sendAndTakeBack(String topic, String message) {
    try (KafkaProducer<String, String> producer = producer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      producer.beginTransaction();
      write(producer, topic, 0, message);
      producer.flush();
      producer.abortTransaction();
    }
  }

  /** The committed messages, each after its key and a space if it has one. */
  public List<String> committed(String topic) {
    return read(topic, "read_committed");
  }

  /** Also those of open and aborted transactions. */
  public List<String> written(String topic) {
    return read(topic, "read_uncommitted");
  }

  public List<String> transactionalIds() throws Exception {
    return admin.listTransactions().all().get().stream()
        .map(TransactionListing::transactionalId)
        .toList();
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    stop();
  }

  private List<String> read(String topic, String isolation) {
    try (KafkaConsumer<String, String> consumer =
        new KafkaConsumer<>(
            client(
                Map.of(
                    "isolation.level",
                    isolation,
                    "auto.offset.reset",
                    "earliest",
                    "fetch.max.wait.ms",
                    "10")),
            new StringDeserializer(),
            new StringDeserializer())) {
      TopicPartition first = new TopicPartition(topic, 0);
      consumer.assign(List.of(first));
      long end = consumer.endOffsets(List.of(first)).get(first);
      List<String> messages = new ArrayList<>();
      while (consumer.position(first) < end) {
        consumer
            .poll(Duration.ofMillis(50))
            .forEach(
                message ->
                    messages.add(
                        (message.key() == null ? "" : message.key() + " ") + message.value()));
      }
      return messages;
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A lost message fails the test that waits for it.
  private static void write(
      KafkaProducer<String, String> producer, String topic, int partition, String message) {
    producer.send(new ProducerRecord<>(topic, partition, null, message));
  }

  private KafkaProducer<String, String> producer(Map<String, String> settings) {
    return new KafkaProducer<>(client(settings), new StringSerializer(), new StringSerializer());
  }

  private Map<String, Object> client(Map<String, String> settings) {
    Map<String, Object> all = new HashMap<>(settings);
    all.put("bootstrap.servers", address());
    all.put("default.api.timeout.ms", "120000");
    return all;
  }
}
