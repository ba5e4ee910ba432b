package dev.millrace.compiler.random;

import java.util.List;
import java.util.stream.Stream;

/**
 * A source or a view, once it is drawn.
 *
 * @param yaml its keys
 * @param sql the query for its final rows
 * @param rejected queries for the {@code id} of each row that it rejects
 * @param dropped queries for the late rows that it only counts
 */
public record Relation(
    String name,
    List<Column> columns,
    List<Relation> inputs,
    String yaml,
    String sql,
    List<String> rejected,
    List<String> dropped) {

  int depth() {
    return inputs.stream().mapToInt(input -> input.depth() + 1).max().orElse(0);
  }

  boolean hasTime() {
    return columns.stream().anyMatch(Column::isTime);
  }

  Column column(String wanted) {
    return columns.stream().filter(column -> column.name().equals(wanted)).findAny().orElseThrow();
  }

  /** This and all that it reads, inputs first. */
  Stream<Relation> lineage() {
    return Stream.concat(inputs.stream().flatMap(Relation::lineage), Stream.of(this));
  }
}
