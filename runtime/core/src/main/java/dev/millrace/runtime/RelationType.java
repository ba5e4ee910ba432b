package dev.millrace.runtime;

import java.util.Arrays;
import java.util.List;
import org.apache.flink.table.api.Schema;

/**
 * What a generated class knows of its relation.
 *
 * <p>The row class is a record with one component for each column, in the order of {@code columns}.
 * Where a record would be too wide for Java, it is a class with a public constructor without
 * parameters and one public field for each column, marked with {@link ColumnName}.
 *
 * @param name the name of the source or view in the spec
 * @param <T> the row class
 */
public record RelationType<T>(String name, Class<T> rowClass, List<Column<?>> columns) {
  public RelationType {
    columns = List.copyOf(columns);
  }

  public static <T> RelationType<T> of(String name, Class<T> rowClass, Column<?>... columns) {
    return new RelationType<>(name, rowClass, List.of(columns));
  }

  public Column<?> column(String column) {
    return columns.stream()
        .filter(candidate -> candidate.name().equals(column))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("no column '" + column + "' in " + name));
  }

  /** A schema of all the columns, with a primary key if one is given. */
  public Schema schema(Column<?>... key) {
    List<String> keyNames = Arrays.stream(key).map(Column::name).toList();
    Schema.Builder schema = Schema.newBuilder();
    for (Column<?> column : columns) {
      schema.column(
          column.name(),
          keyNames.contains(column.name()) ? column.type().notNull() : column.type());
    }
    return (keyNames.isEmpty() ? schema : schema.primaryKey(keyNames)).build();
  }
}
