package dev.millrace.compiler.emit;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.apache.commons.lang3.ClassUtils;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;
import org.jspecify.annotations.Nullable;

/** The Java types of one relation's columns, and the records that its nested rows need. */
final class JavaTypes {
  /**
   * A constructor has at most 254 parameters, and the JDK's methods for records need some to spare.
   */
  static final int MOST_COMPONENTS = 200;

  private static final AnnotationSpec NULLABLE = AnnotationSpec.builder(Nullable.class).build();

  private final ClassName owner;
  private final Names names;
  private final List<TypeSpec> records = new ArrayList<>();

  /**
   * Starts without records.
   *
   * @param taken the names that a nested record must not hide
   */
  JavaTypes(ClassName owner, Set<String> taken) {
    this.owner = owner;
    this.names = Names.ofFiles();
    taken.forEach(names::take);
  }

  List<TypeSpec> records() {
    return records;
  }

  static TypeName annotated(TypeName java, LogicalType type) {
    return type.isNullable() ? java.annotated(NULLABLE) : java;
  }

  /**
   * The type of a value, always boxed.
   *
   * @param name of the column or field, for naming a record
   */
  TypeName of(String name, DataType type) {
    List<DataType> parts = type.getChildren();
    return switch (type.getLogicalType().getTypeRoot()) {
      case ARRAY -> ParameterizedTypeName.get(ClassName.get(List.class), part(name, parts.get(0)));
      case MAP ->
          ParameterizedTypeName.get(
              ClassName.get(Map.class),
              part(name + " key", parts.get(0)),
              part(name, parts.get(1)));
      case MULTISET ->
          ParameterizedTypeName.get(
              ClassName.get(Map.class), part(name, parts.get(0)), ClassName.get(Integer.class));
      case ROW -> parts.size() > MOST_COMPONENTS ? ClassName.get(Row.class) : record(name, type);
      default -> withWildcards(ClassUtils.primitiveToWrapper(type.getConversionClass()));
    };
  }

  private TypeName part(String name, DataType type) {
    return annotated(of(name, type), type.getLogicalType());
  }

  private ClassName record(String name, DataType row) {
    ClassName record = owner.nestedClass(names.take(Words.className(name), "Value"));
    Names components = Names.ofMembers(Set.of());
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder();
    List<String> fields = DataType.getFieldNames(row);
    for (int index = 0; index < fields.size(); index++) {
      constructor.addParameter(
          part(fields.get(index), row.getChildren().get(index)),
          components.take(Words.member(fields.get(index))));
    }
    records.add(
        TypeSpec.recordBuilder(record)
            .addModifiers(Modifier.PUBLIC)
            .recordConstructor(constructor.build())
            .build());
    return record;
  }

  private static TypeName withWildcards(Class<?> type) {
    TypeName[] wildcards =
        Stream.of(type.getTypeParameters())
            .map(unused -> WildcardTypeName.subtypeOf(Object.class))
            .toArray(TypeName[]::new);
    return wildcards.length == 0
        ? TypeName.get(type)
        : ParameterizedTypeName.get(ClassName.get(type), wildcards);
  }
}
