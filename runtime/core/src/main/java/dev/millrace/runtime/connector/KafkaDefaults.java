package dev.millrace.runtime.connector;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.files.FileOutput;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.core.execution.CheckpointingMode;

/** The options with which Kafka's tables neither lose nor repeat a row. The spec's own win. */
final class KafkaDefaults {
  private static final Set<String> CONNECTORS = Set.of("kafka", "upsert-kafka");
  private static final String STARTUP_MODE = "scan.startup.mode";
  private static final String OFFSET_RESET = "properties.auto.offset.reset";
  private static final String GUARANTEE = "sink.delivery-guarantee";
  private static final String EXACTLY_ONCE = "exactly-once";

  /** The most that a broker allows unless it is told otherwise. Flink asks for an hour. */
  private static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);

  private KafkaDefaults() {}

  static boolean isKafka(Endpoint endpoint) {
    return CONNECTORS.contains(endpoint.connector());
  }

  static void addToSource(Map<String, String> options) {
    // Kafka's default also reads what a failed writer took back.
    options.putIfAbsent("properties.isolation.level", "read_committed");
    if ("upsert-kafka".equals(options.get("connector"))) {
      return;
    }
    if (options.containsKey("properties.group.id")) {
      options.putIfAbsent(OFFSET_RESET, "earliest");
    } else {
      boolean skipsOld = "latest".equalsIgnoreCase(options.get(OFFSET_RESET));
      options.putIfAbsent(STARTUP_MODE, skipsOld ? "latest-offset" : "earliest-offset");
    }
  }

  static void addToSink(
      Map<String, String> options, String sink, String environment, ReadableConfig settings) {
    if (hasExactCheckpoints(settings)) {
      options.putIfAbsent(GUARANTEE, EXACTLY_ONCE);
    }
    if (EXACTLY_ONCE.equalsIgnoreCase(options.get(GUARANTEE))) {
      // Writers that share a prefix abort each other's transactions. The topic tells apart two
      // starts of one pipeline that differ only in a param.
      options.putIfAbsent(
          "sink.transactional-id-prefix",
          Stream.of(
                  "millrace",
                  settings.get(FileOutput.PIPELINE),
                  environment,
                  sink,
                  options.getOrDefault("topic", ""))
              .map(part -> URLEncoder.encode(part, UTF_8))
              .collect(joining("/", "", "/")));
      options.putIfAbsent(
          "properties.transaction.timeout.ms", Long.toString(TRANSACTION_TIMEOUT.toMillis()));
    }
  }

  private static boolean hasExactCheckpoints(ReadableConfig settings) {
    return settings.get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.STREAMING
        && settings
            .getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL)
            .filter(interval -> !interval.isZero())
            .isPresent()
        && settings.get(CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE)
            == CheckpointingMode.EXACTLY_ONCE;
  }
}
