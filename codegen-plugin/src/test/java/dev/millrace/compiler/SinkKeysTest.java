package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.Schema;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The keys that sinks of real connectors are declared with. */
class SinkKeysTest {
  private static final String JDBC =
      "connector: jdbc, options: {url: \"jdbc:postgresql://127.0.0.1/shop\", table-name: t}";
  private static final String KAFKA =
      "connector: upsert-kafka, format: json, options: {topic: t, key.format: json, properties.bootstrap.servers: \"127.0.0.1:9092\"}";

  static Stream<?> sinks() {
    return Stream.of(
        arguments("streaming", "totals", JDBC, List.of("product", "currency")),
        arguments("batch", "totals", JDBC, List.of("product", "currency")),
        arguments("streaming", "totals", KAFKA, List.of("product", "currency")),
        arguments("streaming", "cheapest", JDBC, List.of("product")),
        arguments(
            "streaming",
            "totals",
            JDBC + ", primary-key: [product], trust-key: true",
            List.of("product")),
        arguments("streaming", "orders", JDBC + ", primary-key: [id]", List.of("id")),
        arguments("streaming", "orders", JDBC, List.of()),
        arguments("streaming", "totals", "connector: blackhole", List.of()));
  }

  @ParameterizedTest
  @MethodSource("sinks")
  void anUpsertSinkGetsTheKeyThatItsViewIsUniqueBy(
      String mode, String from, String sink, List<String> key, @TempDir Path folder) {
    Map<String, String> files =
        new HashMap<>(Fixture.read(Fixture.FOLDER.resolve("shop.txt")).files());
    files.put(
        "job.yaml",
        """
        millrace: 1
        include: _shop.yaml
        mode: %s
        views:
          totals: {from: orders, group-by: [product, currency], aggregate: {orders: count(*)}}
          cheapest: {from: orders, top: {n: 1, per: [product], order-by: [price]}}
        sinks:
          out: {from: %s, %s}
        """
            .formatted(mode, from, sink));
    Pipeline pipeline = Build.of(folder, files).interpreted();
    Job job =
        Job.open(
            pipeline,
            Arguments.of(pipeline.info(), null, Map.of(), Map.of()),
            new Configuration(),
            new Configuration());

    pipeline.define(job);

    assertThat(
            job.sinks()
                .get(0)
                .schema()
                .getPrimaryKey()
                .map(Schema.UnresolvedPrimaryKey::getColumnNames)
                .orElse(List.of()))
        .isEqualTo(key);
  }
}
