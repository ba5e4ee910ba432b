package dev.millrace.runtime.stream;

import java.lang.reflect.Type;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.reflect.TypeUtils;
import org.apache.flink.table.types.DataType;
import org.apache.flink.types.Row;

/** What is known of a Java value before the job runs. */
sealed interface Shape {
  /** The class, boxed. */
  Class<?> type();

  /** The elements of a list or an array, or the keys (0) and values (1) of a map. */
  Shape part(int index);

  List<Member> members();

  /** A named value inside another. */
  record Member(String name, Shape shape, Conversion getter) {}

  /** A value whose class says it all. */
  record Reflected(Type declared) implements Shape {
    @Override
    public Class<?> type() {
      Class<?> raw = TypeUtils.getRawType(declared, Object.class);
      return raw == null ? Object.class : ClassUtils.primitiveToWrapper(raw);
    }

    @Override
    public Shape part(int index) {
      if (type().isArray()) {
        return new Reflected(TypeUtils.getArrayComponentType(declared));
      }
      Class<?> kind = Map.class.isAssignableFrom(type()) ? Map.class : List.class;
      Type part = TypeUtils.getTypeArguments(declared, kind).get(kind.getTypeParameters()[index]);
      return new Reflected(part == null ? Object.class : part);
    }

    @Override
    public List<Member> members() {
      return JavaField.of(type()).stream().map(Reflected::member).toList();
    }

    static Member member(JavaField field) {
      return new Member(field.columnName(), field.shape(), field::get);
    }
  }

  /** A {@link Row}, or a value inside one, which only its type information describes. */
  record Described(DataType described) implements Shape {
    @Override
    public Class<?> type() {
      return ClassUtils.primitiveToWrapper(described.getConversionClass());
    }

    @Override
    public Shape part(int index) {
      List<DataType> parts = described.getChildren();
      if (parts.isEmpty()) {
        return new Reflected(Object.class);
      }
      // A multiset's counts are not among its children.
      return index < parts.size() ? new Described(parts.get(index)) : new Reflected(Integer.class);
    }

    @Override
    public List<Member> members() {
      if (type() != Row.class) {
        return new Reflected(type()).members();
      }
      List<String> names = DataType.getFieldNames(described);
      return IntStream.range(0, names.size())
          .mapToObj(i -> new Member(names.get(i), part(i), getter(names.get(i), i)))
          .toList();
    }

    private static Conversion getter(String name, int position) {
      return value -> {
        Row row = (Row) value;
        return row.getFieldNames(false) == null ? row.getField(position) : row.getField(name);
      };
    }
  }
}
