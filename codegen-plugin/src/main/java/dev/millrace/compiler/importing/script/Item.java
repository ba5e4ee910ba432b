package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Location;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/**
 * An item of {@code select}, {@code group-by} or {@code aggregate}.
 *
 * @param column tells which column it passes on under that column's name, if it does
 */
record Item(String name, String expression, @Nullable String column, @Nullable Location place) {
  /** Passes on the only column of this name. */
  static Item of(String name) {
    return new Item(name, Names.inSql(name), name, null);
  }

  static Item renaming(String from, String to) {
    return from.equals(to) ? of(to) : new Item(to, Names.inSql(from), null, null);
  }

  Item cast(LogicalType type) {
    return new Item(name, TypeText.cast(expression, type), null, place);
  }

  Node yaml() {
    return column != null ? Node.text(expression) : Node.mapping().put(name, expression);
  }
}
