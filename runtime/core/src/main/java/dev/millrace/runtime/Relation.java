package dev.millrace.runtime;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.expressions.Expression;
import org.jspecify.annotations.Nullable;

/**
 * A Flink table whose columns are known at compile time.
 *
 * @param <T> the generated class of its rows
 */
public final class Relation<T> {
  private final RelationType<T> type;
  private final Table table;
  private final @Nullable Screen screen;
  private final List<StateTtl> lifetimes;

  private Relation(
      RelationType<T> type, Table table, @Nullable Screen screen, List<StateTtl> lifetimes) {
    this.type = type;
    this.table = table;
    this.screen = screen;
    this.lifetimes = lifetimes;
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
    return new Relation<>(type, table, null, List.of());
  }

  /** This relation, with the screen that has taken rows out of it. See {@link Job#add}. */
  public Relation<T> screenedBy(Screen screen) {
    return new Relation<>(type, table, screen, lifetimes);
  }

  /** This relation, with lifetimes for its state. The first that covers a step counts. */
  public Relation<T> expiring(StateTtl... lifetimes) {
    return new Relation<>(type, table, screen, List.of(lifetimes));
  }

  /** The rows that this relation's own checks, or its {@code late}, have rejected. */
  public List<Table> rejected() {
    return screen == null ? List.of() : screen.rejected();
  }

  List<Table> outputs() {
    return Stream.concat(Stream.of(table), rejected().stream()).toList();
  }

  List<Table> forks() {
    return screen == null ? List.of() : screen.forks();
  }

  List<StateTtl> lifetimes() {
    return lifetimes;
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
