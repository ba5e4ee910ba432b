package dev.millrace.runtime;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.expressions.Expression;

/**
 * A Flink table whose columns are known at compile time.
 *
 * @param <T> the generated class of its rows
 */
public final class Relation<T> {
  private final RelationType<T> type;
  private final Table table;

  private Relation(RelationType<T> type, Table table) {
    this.type = type;
    this.table = table;
  }

  /** Types a table that has the relation's columns, in their order. */
  public static <T> Relation<T> of(RelationType<T> type, Table table) {
    List<String> expected = type.columns().stream().map(Column::name).toList();
    List<String> actual = table.getResolvedSchema().getColumnNames();
    if (!expected.equals(actual)) {
      throw new IllegalArgumentException(
          "'" + type.name() + "' has the columns " + expected + ", but the table has " + actual);
    }
    Functions.installBuiltIns(Sql.environmentOf(table));
    return new Relation<>(type, table);
  }

  public RelationType<T> type() {
    return type;
  }

  public Table table() {
    return table;
  }

  public TableEnvironment environment() {
    return Sql.environmentOf(table);
  }

  /**
   * The table with these columns renamed to {@code alias.name}, since a join needs unique names.
   */
  public Table aliased(String alias, Column<?>... clashing) {
    return table.renameColumns(
        Arrays.stream(clashing)
            .map(column -> column.as(column.of(alias).name()))
            .toArray(Expression[]::new));
  }
}
