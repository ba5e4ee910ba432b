package dev.millrace.runtime;

import java.util.List;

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
}
