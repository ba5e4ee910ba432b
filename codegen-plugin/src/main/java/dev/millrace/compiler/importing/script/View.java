package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import java.util.List;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/**
 * A query with a name, from {@code CREATE VIEW} or {@code WITH}.
 *
 * @param columns the names that follow its own, if any do
 * @param with the query that defines it, unless a statement does
 */
record View(
    String name,
    Query query,
    SqlNode node,
    List<String> columns,
    String description,
    Location place,
    @Nullable SqlNode with)
    implements Definition {

  /** Its columns, under the names that its readers use. */
  List<RowType.RowField> fields() {
    return query.columns(node, columns);
  }
}
