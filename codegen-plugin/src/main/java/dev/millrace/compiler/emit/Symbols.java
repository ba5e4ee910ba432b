package dev.millrace.compiler.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.plan.CompiledPipeline;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The Java names of one pipeline's classes, constants and components. */
final class Symbols {
  /** The types that generated code names, which a class of the same name would hide. */
  private static final List<String> USED_TYPES =
      List.of(
          ("Arguments BigDecimal Boolean Byte Check Column ColumnName DataTypes Double Duration Endpoint Expressions Float Functions IfExists"
                  + " Instant Integer Job Late Launcher List LocalDate LocalDateTime LocalTime Long Map Nullable Object Override Param Params"
                  + " Period Pipeline PipelineInfo Relation RelationType Row Schema Screen Seed Settings Short Sink Source Sql StateTtl"
                  + " StatementSet String Table TablePipeline TimeIntervalUnit Variant")
              .split(" "));

  /** The names of one column or param: its constant, and its component of a record. */
  record Member(String constant, String component) {}

  private final ClassName pipeline;
  private final Map<String, ClassName> classes = new HashMap<>();
  private final Map<String, Map<String, Member>> columns = new HashMap<>();
  private final Map<String, Member> params;
  private final Set<String> typeNames = new HashSet<>(USED_TYPES);

  Symbols(CompiledPipeline compiled, String packageName) {
    Names files = Names.ofFiles();
    USED_TYPES.forEach(files::take);
    this.pipeline =
        ClassName.get(
            packageName, files.take(Words.className(compiled.spec().name().value()) + "Pipeline"));
    typeNames.add(pipeline.simpleName());
    for (LoweredRelation relation : compiled.relations()) {
      String name = files.take(Words.className(relation.id()), "Row");
      classes.put(relation.id(), ClassName.get(packageName, name));
      typeNames.add(name);
    }
    for (LoweredRelation relation : compiled.relations()) {
      columns.put(
          relation.id(), members(relation.fields().stream().map(Field::name).toList(), "_COLUMN"));
    }
    this.params =
        members(compiled.params().stream().map(param -> param.param().name()).toList(), "_PARAM");
  }

  ClassName pipeline() {
    return pipeline;
  }

  ClassName paramsRecord() {
    return pipeline.nestedClass("Params");
  }

  ClassName classOf(String relation) {
    return requireNonNull(classes.get(relation), relation);
  }

  /** By the columns' names, in their order. */
  Map<String, Member> columnsOf(String relation) {
    return requireNonNull(columns.get(relation), relation);
  }

  Member param(String name) {
    return requireNonNull(params.get(name), name);
  }

  /** Every simple name that stands for a type in the pipeline's package. */
  Set<String> typeNames() {
    return typeNames;
  }

  /** A field would hide a type of its name, so those are taken too. */
  private Map<String, Member> members(List<String> names, String suffix) {
    Names scope = Names.ofMembers(typeNames);
    scope.take("TYPE");
    List<String> components = names.stream().map(name -> scope.take(Words.member(name))).toList();
    Map<String, Member> members = new LinkedHashMap<>();
    for (int index = 0; index < names.size(); index++) {
      members.put(
          names.get(index),
          new Member(scope.take(Words.constant(names.get(index)), suffix), components.get(index)));
    }
    return members;
  }
}
