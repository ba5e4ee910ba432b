package dev.millrace.runtime;

import java.time.Duration;
import java.util.List;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;

/** A lifetime for the state of every step between some tables and a table that is made of them. */
public record StateTtl(Duration lifetime, Table output, List<Table> inputs) {
  public static StateTtl of(Duration lifetime, Table output, Table... inputs) {
    return new StateTtl(lifetime, output, List.of(inputs));
  }

  /**
   * The same rows, for a view whose state expires. Flink would otherwise let another view with the
   * same steps share that state, and its lifetime with it.
   */
  public static Table onlyFor(String view, Table input) {
    return input.where(Expressions.call("only_for", view));
  }
}
