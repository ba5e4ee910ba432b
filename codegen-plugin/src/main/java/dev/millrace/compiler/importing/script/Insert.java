package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.sql.Nodes;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.sql.parser.dml.RichSqlInsert;
import org.apache.flink.table.types.inference.TypeTransformations;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeCasts;
import org.apache.flink.table.types.logical.utils.LogicalTypeUtils;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.apache.flink.table.types.utils.TypeConversions;
import org.jspecify.annotations.Nullable;

/**
 * Rows that the script sends somewhere: an {@code INSERT}, or a query that it shows.
 *
 * @param table absent for a query that is shown
 * @param filled the table's column for each of the query's
 * @param constants expressions for the table's other columns
 */
record Insert(
    Location place,
    Query query,
    @Nullable Table table,
    List<String> filled,
    Map<String, String> constants,
    boolean overwrites) {

  static Insert shown(Query query, Location place) {
    return new Insert(place, query, null, List.of(), Map.of(), false);
  }

  /** Matches the query's columns with the table's by position, as Flink does. */
  static Insert of(RichSqlInsert insert, Location place, Catalog catalog, Spelling spelling) {
    SqlIdentifier name = (SqlIdentifier) insert.getTargetTableID();
    if (!(catalog.find(name) instanceof Table plain)) {
      throw refusal(place, "'" + name + "' is a view, which cannot be written to");
    }
    Table table = plain.hinted(insert.getTableHints());
    Map<String, LogicalType> open = new LinkedHashMap<>();
    table
        .persisted()
        .forEach(column -> open.put(column.getName(), column.getDataType().getLogicalType()));
    Map<String, String> constants = new LinkedHashMap<>();
    for (SqlNode partition : insert.getStaticPartitions()) {
      List<SqlNode> pair = Nodes.children(partition);
      String column = pair.get(0).toString();
      LogicalType type = take(open, column, table, place);
      String value = spelling.expression(pair.get(1));
      boolean fits =
          pair.get(1) instanceof SqlCharStringLiteral
              && type.is(LogicalTypeFamily.CHARACTER_STRING);
      constants.put(column, fits ? value : TypeText.cast(value, type));
    }
    List<String> filled =
        insert.getTargetColumnList() == null
            ? List.copyOf(open.keySet())
            : Syntax.items(insert.getTargetColumnList()).stream().map(SqlNode::toString).toList();
    List<LogicalType> types =
        filled.stream().map(column -> take(open, column, table, place)).toList();
    open.forEach((column, type) -> constants.put(column, TypeText.cast("NULL", type)));
    Query query = catalog.query(insert.getSource());
    checkFit(query.columns(query.node()), filled, types, place);
    return new Insert(place, query, table, filled, constants, insert.isOverwrite());
  }

  String name() {
    return table == null ? "result" : table.name();
  }

  private static LogicalType take(
      Map<String, LogicalType> open, String column, Table table, Location place) {
    LogicalType type = open.remove(column);
    if (type == null) {
      throw refusal(place, "'%s' has no column '%s' left to fill".formatted(table.name(), column));
    }
    return type;
  }

  private static void checkFit(
      List<RowType.RowField> given, List<String> names, List<LogicalType> types, Location place) {
    if (given.size() != names.size()) {
      throw refusal(
          place,
          "the query has %s columns than it is to fill: %s"
              .formatted(given.size() < names.size() ? "fewer" : "more", String.join(", ", names)));
    }
    for (int index = 0; index < names.size(); index++) {
      LogicalType from = given.get(index).getType();
      if (!LogicalTypeCasts.supportsImplicitCast(nullable(from), nullable(types.get(index)))) {
        throw ProblemKind.TYPE_MISMATCH
            .at(
                place,
                "column %d of the query is %s, which Flink does not write into '%s' of type %s"
                    .formatted(
                        index + 1,
                        TypeText.of(from.copy(true)),
                        names.get(index),
                        TypeText.of(types.get(index).copy(true))))
            .hint("an insert fills columns by position; reorder them, or add a CAST")
            .abandon();
      }
    }
  }

  private static LogicalType nullable(LogicalType type) {
    return DataTypeUtils.transform(
            TypeConversions.fromLogicalToDataType(LogicalTypeUtils.removeTimeAttributes(type)),
            TypeTransformations.toNullable())
        .getLogicalType();
  }

  private static Abandoned refusal(Location place, String message) {
    return ProblemKind.CANNOT_IMPORT.at(place, message).abandon();
  }
}
