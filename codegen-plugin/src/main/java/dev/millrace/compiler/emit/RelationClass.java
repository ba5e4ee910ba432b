package dev.millrace.compiler.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.runtime.Column;
import dev.millrace.runtime.ColumnName;
import dev.millrace.runtime.RelationType;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import org.apache.flink.table.types.logical.LogicalType;

/**
 * The class of a source or view: its row, a constant for each column, and the method that makes it.
 */
final class RelationClass {
  private RelationClass() {}

  static JavaFile of(LoweredRelation relation, Symbols symbols) {
    ClassName name = symbols.classOf(relation.id());
    ClassPrinter printer = new ClassPrinter(symbols, relation.id());
    JavaTypes types = new JavaTypes(name, symbols.typeNames());
    boolean isRecord = relation.fields().size() <= JavaTypes.MOST_COMPONENTS;
    TypeSpec.Builder type =
        isRecord
            ? TypeSpec.recordBuilder(name).addModifiers(Modifier.PUBLIC)
            : TypeSpec.classBuilder(name).addModifiers(Modifier.PUBLIC, Modifier.FINAL);
    MethodSpec.Builder components = MethodSpec.constructorBuilder();
    List<Layout> description =
        new ArrayList<>(
            List.of(
                Layout.Word.of(JavaText.literal(relation.id())),
                Layout.Word.of("", name, ".class")));
    for (Column<?> column : relation.type().columns()) {
      Symbols.Member member = requireNonNull(symbols.columnsOf(relation.id()).get(column.name()));
      LogicalType logical = column.type().getLogicalType();
      TypeName java = types.of(column.name(), column.type());
      Layout value =
          printer.layout(Code.of(Column.class, "of", column.name(), TypeCode.of(logical)));
      FieldSpec.Builder constant =
          printer.constant(
              ParameterizedTypeName.get(ClassName.get(Column.class), java),
              member.constant(),
              value);
      String note = relation.notes().getOrDefault(column.name(), "");
      type.addField(
          (note.isEmpty() ? constant : constant.addJavadoc("$L", JavaText.doc(note))).build());
      description.add(Layout.Word.of(member.constant()));
      if (isRecord) {
        components.addParameter(JavaTypes.annotated(java, logical), member.component());
      } else {
        AnnotationSpec named =
            AnnotationSpec.builder(ColumnName.class)
                .addMember("value", "$L", JavaText.literal(column.name()))
                .build();
        type.addField(
            FieldSpec.builder(
                    JavaTypes.annotated(java, logical), member.component(), Modifier.PUBLIC)
                .addAnnotation(named)
                .build());
      }
    }
    if (isRecord) {
      type.recordConstructor(components.build());
    }
    Layout.Word factory = Layout.Word.of("", ClassName.get(RelationType.class), ".of");
    type.addField(
        printer
            .constant(
                ParameterizedTypeName.get(ClassName.get(RelationType.class), name),
                "TYPE",
                new Layout.Invocation(factory, description))
            .build());
    type.addMethod(
        printer
            .method(relation.method(), printer.relationType(relation.id()), true)
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .build());
    Method versions = relation.facts().versions();
    if (versions != null) {
      type.addMethod(
          printer
              .method(versions, printer.relationType(relation.id()), true)
              .addJavadoc("Every version of each row, for a temporal join in batch mode.")
              .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
              .build());
    }
    SourceFile file = relation.name().location().file();
    type.addJavadoc(
        "$L",
        JavaText.doc(relation.kind() + " '" + relation.id() + "'. " + relation.description()));
    return printer.file(type.addTypes(types.records()).build(), file);
  }
}
