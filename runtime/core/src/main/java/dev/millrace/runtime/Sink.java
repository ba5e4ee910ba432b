package dev.millrace.runtime;

import java.util.List;
import org.apache.flink.table.api.Schema;

/** A sink of the spec. */
public record Sink(
    String name, Schema schema, Endpoint endpoint, List<String> partitionBy, IfExists ifExists) {

  public static Sink of(String name, Schema schema, Endpoint endpoint) {
    return new Sink(name, schema, endpoint, List.of(), IfExists.FAIL);
  }

  public Sink partitionBy(String... columns) {
    return new Sink(name, schema, endpoint, List.of(columns), ifExists);
  }

  public Sink ifExists(IfExists choice) {
    return new Sink(name, schema, endpoint, partitionBy, choice);
  }
}
