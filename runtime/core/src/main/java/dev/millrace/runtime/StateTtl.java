package dev.millrace.runtime;

import java.time.Duration;
import java.util.List;
import org.apache.flink.table.api.Table;

/** A lifetime for the state of every step between some tables and a table that is made of them. */
public record StateTtl(Duration lifetime, Table output, List<Table> inputs) {
  public static StateTtl of(Duration lifetime, Table output, Table... inputs) {
    return new StateTtl(lifetime, output, List.of(inputs));
  }
}
