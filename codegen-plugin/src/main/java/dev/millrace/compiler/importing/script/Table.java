package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.sql.Nodes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlHint;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.flink.table.catalog.Column;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.catalog.UniqueConstraint;

/**
 * A table as it is where a statement names it, after {@code LIKE}, {@code ALTER} and hints.
 *
 * @param options with the connector and the format
 */
record Table(
    String name,
    Declaration declaration,
    ResolvedSchema schema,
    List<String> partitionKeys,
    String description,
    Map<String, String> options)
    implements Definition {

  /**
   * What a {@code CREATE TABLE} has beyond its meaning.
   *
   * @param columns the places of those that it names itself
   * @param options the same for options, in their order
   * @param differences those of its computed columns
   */
  record Declaration(
      Location place,
      Map<String, Location> columns,
      Map<String, Location> options,
      List<Problem> differences) {}

  String connector() {
    return options.getOrDefault("connector", "");
  }

  @Override
  public Location place() {
    return declaration.place();
  }

  /** Where the statement has an option or a column. */
  Optional<Location> find(String name) {
    return Optional.ofNullable(
        declaration.options().getOrDefault(name, declaration.columns().get(name)));
  }

  Location placeOf(String option) {
    return find(option).orElse(place());
  }

  List<String> primaryKey() {
    return schema.getPrimaryKey().map(UniqueConstraint::getColumns).orElse(List.of());
  }

  /** The columns that an insert fills. */
  List<Column> persisted() {
    return schema.getColumns().stream().filter(Column::isPersisted).toList();
  }

  /** Whether its connector only shows or discards rows. */
  boolean keepsNothing() {
    return connector().matches("print|blackhole");
  }

  /** With the options of the {@code OPTIONS} among these hints. */
  Table hinted(SqlNodeList hints) {
    Map<String, String> merged = new HashMap<>(options);
    Nodes.all(hints, SqlHint.class).stream()
        .filter(hint -> hint.getName().equalsIgnoreCase("OPTIONS"))
        .forEach(hint -> merged.putAll(hint.getOptionKVPairs()));
    return new Table(name, declaration, schema, partitionKeys, description, merged);
  }
}
