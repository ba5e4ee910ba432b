package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Location;
import java.util.List;
import java.util.stream.IntStream;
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

  /** Passes columns on under the names at the same positions. */
  static List<Item> renaming(List<String> from, List<String> to) {
    return IntStream.range(0, from.size())
        .mapToObj(
            index ->
                from.get(index).equals(to.get(index))
                    ? of(to.get(index))
                    : new Item(to.get(index), Names.inSql(from.get(index)), null, null))
        .toList();
  }

  Item cast(LogicalType type) {
    return new Item(name, TypeText.cast(expression, type), null, place);
  }

  Node yaml() {
    return column != null ? Node.text(expression) : Node.mapping().put(name, expression);
  }
}
