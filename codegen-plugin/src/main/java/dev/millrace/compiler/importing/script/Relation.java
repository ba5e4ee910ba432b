package dev.millrace.compiler.importing.script;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;

/** A source or view of the spec. */
record Relation(String name, List<Relation.Field> fields) {
  /**
   * A column.
   *
   * @param sqlName what the script calls it
   * @param name what the spec calls it
   * @param type the one that Flink gives it
   */
  record Field(String sqlName, String name, LogicalType type) {}

  static Relation of(String name, List<RowType.RowField> columns, List<String> names) {
    return new Relation(
        name,
        IntStream.range(0, names.size())
            .mapToObj(
                index ->
                    new Field(
                        columns.get(index).getName(),
                        names.get(index),
                        columns.get(index).getType()))
            .toList());
  }

  List<String> names() {
    return fields.stream().map(Field::name).toList();
  }
}
