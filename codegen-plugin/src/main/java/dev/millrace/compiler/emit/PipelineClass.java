package dev.millrace.compiler.emit;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.resolve.Parameters;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.launcher.Launcher;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.TablePipeline;

/** The class of a whole job: its params, its settings, and one statement set with every sink. */
final class PipelineClass {
  private PipelineClass() {}

  static JavaFile of(CompiledPipeline pipeline, Symbols symbols) {
    Spec spec = pipeline.spec();
    ClassPrinter printer = new ClassPrinter(symbols, null);
    TypeSpec.Builder type =
        TypeSpec.classBuilder(symbols.pipeline())
            .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
            .addSuperinterface(Pipeline.class)
            .addJavadoc(
                "$L", JavaText.doc("Pipeline '" + spec.name() + "'. " + spec.description()));
    for (Parameters.Declaration param : pipeline.params()) {
      TypeName declared =
          ParameterizedTypeName.get(
              ClassName.get(Param.class), TypeName.get(param.param().javaType()));
      type.addField(
          printer
              .constant(
                  declared,
                  symbols.param(param.param().name()).constant(),
                  printer.layout(param.code()))
              .build());
    }
    type.addMethod(
        MethodSpec.methodBuilder("main")
            .addJavadoc("Runs the job. It takes the options of {@code job run}.")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addParameter(String[].class, "options")
            .addStatement("$T.run(new $T(), options)", Launcher.class, symbols.pipeline())
            .build());
    type.addMethod(
        override(
            printer, Method.returning("info", List.of(), pipeline.info()), PipelineInfo.class));
    type.addMethod(override(printer, pipeline.settings(), Settings.class));
    type.addMethod(override(printer, pipeline.define(), StatementSet.class));
    for (LoweredSink sink : pipeline.sinks()) {
      MethodSpec.Builder method =
          printer
              .method(sink.method(), ClassName.get(TablePipeline.class), true)
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC);
      String description = sink.spec().description();
      type.addMethod(
          (description.isEmpty() ? method : method.addJavadoc("$L", JavaText.doc(description)))
              .build());
    }
    paramsRecord(pipeline, symbols).ifPresent(type::addType);
    return printer.file(type.build(), spec.file());
  }

  private static MethodSpec override(ClassPrinter printer, Method method, Class<?> result) {
    return printer
        .method(method, ClassName.get(result), false)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC)
        .build();
  }

  static Set<Code> paramsInLogic(CompiledPipeline pipeline) {
    return pipeline.relations().stream()
        .flatMap(relation -> relation.method().walk())
        .filter(Code.ParamValue.class::isInstance)
        .collect(Collectors.toSet());
  }

  /** A param that only options read may have no value where those options are not in use. */
  private static Optional<TypeSpec> paramsRecord(CompiledPipeline pipeline, Symbols symbols) {
    Set<Code> read = paramsInLogic(pipeline);
    MethodSpec.Builder components = MethodSpec.constructorBuilder();
    List<Layout> values = new ArrayList<>();
    for (Parameters.Declaration declaration : pipeline.params()) {
      Param<?> param = declaration.param();
      if (read.contains(new Code.ParamValue(param.name()))) {
        Symbols.Member member = symbols.param(param.name());
        components.addParameter(param.javaType(), member.component());
        values.add(Layout.Word.of("arguments.value(" + member.constant() + ")"));
      }
    }
    if (values.isEmpty()) {
      return Optional.empty();
    }
    Lines body = new Lines(6);
    body.statement(
        Layout.Word.of("return "), new Layout.Invocation(Layout.Word.of("new Params"), values));
    return Optional.of(
        TypeSpec.recordBuilder(symbols.paramsRecord())
            .addJavadoc("The params that expressions read.")
            .addModifiers(Modifier.PUBLIC)
            .recordConstructor(components.build())
            .addMethod(
                MethodSpec.methodBuilder("of")
                    .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
                    .returns(symbols.paramsRecord())
                    .addParameter(Arguments.class, "arguments")
                    .addCode(body.build())
                    .build())
            .build());
  }
}
