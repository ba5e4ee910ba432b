package dev.millrace.runtime.stream;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.ColumnName;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** A field of a record or a plain class, in a form that can be sent to a task. */
final class JavaField implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Class<?> owner;
  private final String name;
  private transient @Nullable Field field;

  private JavaField(Class<?> owner, String name) {
    this.owner = owner;
    this.name = name;
  }

  /** A record's components in their order, or all the fields that hold a class's data. */
  static List<JavaField> of(Class<?> type) {
    if (type.isRecord()) {
      return Stream.of(type.getRecordComponents())
          .map(component -> new JavaField(type, component.getName()))
          .toList();
    }
    return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
        .flatMap(owner -> Stream.of(owner.getDeclaredFields()))
        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .filter(field -> !field.isSynthetic())
        .map(field -> new JavaField(field.getDeclaringClass(), field.getName()))
        .toList();
  }

  /** The fields of a generated class, in the order of the columns that they hold. */
  static List<JavaField> ofGenerated(Class<?> type, RowType columns) {
    if (type.isRecord()) {
      return of(type);
    }
    Map<String, JavaField> byColumn = new HashMap<>();
    of(type).forEach(field -> byColumn.put(field.columnName(), field));
    return columns.getFieldNames().stream()
        .map(name -> requireNonNull(byColumn.get(name), name))
        .toList();
  }

  String name() {
    return name;
  }

  String columnName() {
    ColumnName column = field().getAnnotation(ColumnName.class);
    return column == null ? name : column.value();
  }

  Shape shape() {
    return new Shape.Reflected(field().getGenericType());
  }

  @Nullable Object get(Object row) {
    try {
      return field().get(row);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  void set(Object row, @Nullable Object value) throws IllegalAccessException {
    field().set(row, value);
  }

  private Field field() {
    if (field == null) {
      try {
        field = owner.getDeclaredField(name);
      } catch (NoSuchFieldException e) {
        throw new IllegalStateException(e);
      }
      field.trySetAccessible();
    }
    return field;
  }
}
