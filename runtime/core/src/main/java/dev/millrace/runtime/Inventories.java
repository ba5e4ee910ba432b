package dev.millrace.runtime;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.launcher.console.Secrets;
import dev.millrace.runtime.plan.Planning;
import dev.millrace.runtime.upgrade.FlinkRelease;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Owner;
import dev.millrace.runtime.upgrade.SinkShape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.catalog.ResolvedSchema;

/** Takes stock of a planned job, for its next version to be compared with. */
final class Inventories {
  /** The options that say which data a table is. Others say how to reach or to read it. */
  private static final List<String> ADDRESS =
      List.of("path", "topic", "topic-pattern", "table-name");

  private static final Set<String> STATELESS_SINKS = Set.of("print", "blackhole", "jdbc");

  private Inventories() {}

  static Inventory of(Job job, Planning planning) {
    SortedMap<String, SinkShape> sinks = new TreeMap<>();
    for (Sink sink : job.sinks()) {
      ResolvedSchema schema =
          sink.schema()
              .resolve(
                  ((TableEnvironmentImpl) job.tables()).getCatalogManager().getSchemaResolver());
      Map<String, String> columns = new LinkedHashMap<>();
      schema
          .getColumns()
          .forEach(
              column ->
                  columns.put(
                      column.getName(),
                      column.getDataType().getLogicalType().copy(true).asSummaryString()));
      String firstName = planning.stateNames().firstName(new Owner(Owner.Kind.SINK, sink.name()));
      sinks.put(
          sink.name(),
          new SinkShape(
              firstName.equals(sink.name()) ? "" : firstName,
              sink.endpoint().connector(),
              Objects.requireNonNullElse(
                  sink.endpoint().format(),
                  sink.endpoint().options().getOrDefault("value.format", "")),
              columns,
              schema.getPrimaryKey().map(key -> key.getColumns()).orElse(List.of()),
              sink.partitionBy()));
    }
    PipelineInfo pipeline = job.pipeline();
    return new Inventory(
        pipeline.name(),
        pipeline.version(),
        pipeline.isStreaming() ? "streaming" : "batch",
        FlinkRelease.current(),
        Planning.maxParallelism(job.tables().getConfig()),
        sinks,
        planning.state());
  }

  static boolean keepsState(Sink sink) {
    return !STATELESS_SINKS.contains(sink.endpoint().connector());
  }

  /** Secrets are left out, so that they can be changed and are stored nowhere. */
  static String address(Endpoint endpoint, Job job) {
    String address =
        Stream.concat(
                Stream.of("connector=" + endpoint.connector()),
                ADDRESS.stream()
                    .filter(endpoint.options()::containsKey)
                    .map(key -> key + "=" + endpoint.options().get(key)))
            .collect(joining(", "));
    return Secrets.of(job.pipeline(), job.arguments()).redact(address);
  }
}
