package dev.millrace.runtime;

import java.util.ArrayList;
import java.util.List;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.utils.DataTypeUtils;

/**
 * Gives an aggregate without groups a row to start from. SQL has one result row even for no input,
 * but in streaming mode Flink 2.2.1 emits none until a row arrives.
 */
public final class Seed {
  private Seed() {}

  /** The table and a row of {@code NULL}s, with a column that is true for the table's own rows. */
  public static Table beside(Table table, String isInput) {
    List<Expression> own = new ArrayList<>();
    List<Expression> nulls = new ArrayList<>();
    ResolvedSchema schema = table.getResolvedSchema();
    for (int index = 0; index < schema.getColumnCount(); index++) {
      String name = schema.getColumnNames().get(index);
      DataType type =
          DataTypeUtils.removeTimeAttribute(schema.getColumnDataTypes().get(index)).nullable();
      boolean isTime =
          LogicalTypeChecks.isTimeAttribute(
              schema.getColumnDataTypes().get(index).getLogicalType());
      own.add(isTime ? Expressions.$(name).cast(type).as(name) : Expressions.$(name));
      nulls.add(Expressions.nullOf(type).as(name));
    }
    own.add(Expressions.lit(true).as(isInput));
    nulls.add(Expressions.lit(false).as(isInput));
    Table seed = Sql.environmentOf(table).fromValues(1).select(nulls.toArray(Expression[]::new));
    return table.select(own.toArray(Expression[]::new)).unionAll(seed);
  }
}
