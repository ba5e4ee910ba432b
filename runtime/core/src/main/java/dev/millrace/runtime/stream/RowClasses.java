package dev.millrace.runtime.stream;

import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.java.typeutils.GenericTypeInfo;
import org.apache.flink.api.java.typeutils.NullableListTypeInfo;
import org.apache.flink.api.java.typeutils.NullableMapTypeInfo;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.runtime.typeutils.ExternalTypeInfo;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** Generated row classes: how Flink serializes them, and how they are made from Flink's rows. */
final class RowClasses {
  private RowClasses() {}

  /** Built from the column types, since Flink's own look at a class would end in Kryo for some. */
  static TypeInformation<?> typeOf(LogicalType type, Shape java) {
    if (java.type() == Row.class) {
      return ExternalTypeInfo.of(DataTypes.of(type));
    }
    return switch (type.getTypeRoot()) {
      case ROW -> {
        Map<String, TypeInformation<?>> types = new HashMap<>();
        List<JavaField> fields = JavaField.ofGenerated(java.type(), (RowType) type);
        for (int i = 0; i < fields.size(); i++) {
          types.put(fields.get(i).name(), typeOf(partOf(type, i), fields.get(i).shape()));
        }
        yield Types.POJO(java.type(), types);
      }
      case ARRAY -> new NullableListTypeInfo<>(typeOf(partOf(type, 0), java.part(0)));
      case MAP, MULTISET ->
          new NullableMapTypeInfo<>(
              typeOf(partOf(type, 0), java.part(0)), typeOf(partOf(type, 1), java.part(1)));
      default -> {
        TypeInformation<?> own = TypeInformation.of(java.type());
        yield own instanceof GenericTypeInfo ? ExternalTypeInfo.of(DataTypes.of(type)) : own;
      }
    };
  }

  /** From a value in Flink's default classes to the generated class's. */
  static Conversion fromFlink(LogicalType type, Shape java) {
    if (java.type() == Row.class) {
      return Conversion.NONE;
    }
    return switch (type.getTypeRoot()) {
      case ROW -> new Construction(java.type(), (RowType) type);
      case ARRAY -> {
        Conversion element = fromFlink(partOf(type, 0), java.part(0));
        yield array -> {
          List<@Nullable Object> list = new ArrayList<>();
          for (Object value : (Object[]) array) {
            list.add(element.applyOrNull(value));
          }
          return list;
        };
      }
      case MAP, MULTISET ->
          Conversion.ofMap(
              fromFlink(partOf(type, 0), java.part(0)), fromFlink(partOf(type, 1), java.part(1)));
      default -> Conversion.NONE;
    };
  }

  /** A field, an element, a key or a value. A multiset is a map to counts. */
  static LogicalType partOf(LogicalType type, int index) {
    return type.is(LogicalTypeRoot.MULTISET) && index == 1
        ? new IntType(false)
        : type.getChildren().get(index);
  }

  private static final class Construction implements Conversion {
    private static final long serialVersionUID = 1L;

    private final Class<?> rowClass;
    private final JavaField[] fields;
    private final Conversion[] conversions;
    private transient @Nullable Constructor<?> constructor;

    Construction(Class<?> rowClass, RowType type) {
      this.rowClass = rowClass;
      this.fields = JavaField.ofGenerated(rowClass, type).toArray(JavaField[]::new);
      this.conversions = new Conversion[fields.length];
      Arrays.setAll(conversions, i -> fromFlink(type.getTypeAt(i), fields[i].shape()));
    }

    @Override
    public Object apply(Object row) {
      @Nullable Object[] values = new Object[fields.length];
      for (int i = 0; i < values.length; i++) {
        values[i] = conversions[i].applyOrNull(((Row) row).getField(i));
      }
      try {
        if (rowClass.isRecord()) {
          return constructor().newInstance(values);
        }
        Object wide = constructor().newInstance();
        for (int i = 0; i < values.length; i++) {
          fields[i].set(wide, values[i]);
        }
        return wide;
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("cannot make a " + rowClass.getName(), e);
      }
    }

    private Constructor<?> constructor() throws NoSuchMethodException {
      if (constructor == null) {
        constructor =
            rowClass.isRecord()
                ? rowClass.getConstructor(
                    Stream.of(rowClass.getRecordComponents())
                        .map(RecordComponent::getType)
                        .toArray(Class<?>[]::new))
                : rowClass.getConstructor();
      }
      return constructor;
    }
  }
}
