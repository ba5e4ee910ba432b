package dev.millrace.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A lookup builds only where a change to the looked-up table cannot leave wrong rows behind. */
class LookupsTest {
  private static final String SPEC =
      """
      millrace: 1
      sources:
        products: {connector: jdbc, options: {url: 'jdbc:postgresql://127.0.0.1/shop', table-name: products}, columns: {id: INT, kind: STRING}, primary-key: [id]}
        orders:
          connector: kafka
          format: %s
          options: {topic: orders, properties.bootstrap.servers: '127.0.0.1:1'}
          columns: {product: INT, amount: INT}
      views:
        sold: {from: orders, group-by: [product], aggregate: {amount: sum(amount)}}
        named: {from: %s, join: {with: products, type: %s, as-of: now, on: product = products.id}, select: [product, kind, amount]}
        result: {from: named, %s}
      sinks:
        out: {from: result, connector: jdbc, options: {url: 'jdbc:postgresql://127.0.0.1/shop', table-name: out}}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "debezium-json, orders, inner, true",
    "debezium-json, orders, left, true",
    "json, sold, left, true",
    "json, sold, inner, false"
  })
  void aLookupThatWouldBeTakenBackIsRefused(
      String format, String from, String type, boolean isSummed) {
    assertThat(build(format, from, type, isSummed).report())
        .containsOnlyOnce(": error: ")
        .contains("rows that are updated look up 'products'", "straight to an upsert sink")
        .contains("job.yaml:11:%d: ".formatted(57 + from.length() + type.length()));
  }

  @Test
  void aLookupThatOnlyItsSinkWouldTakeBackIsRefusedAtItsAsOf() {
    String spec =
        SPEC.formatted("json", "sold", "left", "select: [product, kind, amount]")
            .replaceFirst("from: result, .*", "from: result, connector: print}");

    assertThat(Build.of(folder, Map.of("job.yaml", spec)).report())
        .containsOnlyOnce(": error: ")
        .contains("job.yaml:11:65: error: in 'named', rows that are updated look up 'products'");
  }

  @ParameterizedTest
  @CsvSource({"json, orders, inner, true", "debezium-json, sold, left, false"})
  void otherLookupsBuild(String format, String from, String type, boolean isSummed) {
    build(format, from, type, isSummed).succeeded();
  }

  private Build build(String format, String from, String type, boolean isSummed) {
    String last =
        isSummed
            ? "group-by: [kind], aggregate: {total: sum(amount)}"
            : "select: [product, kind, amount]";
    return Build.of(folder, Map.of("job.yaml", SPEC.formatted(format, from, type, last)));
  }
}
