package dev.millrace.compiler.emit;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.lower.Input;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredRelation.Flag;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.lower.TypeNames;
import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.spec.EndpointSpec;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.Token;
import dev.millrace.runtime.Column;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.runtime.wiring.Wiring.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Describes the generated classes of one pipeline for tests. */
final class Wirings {
  private final CompiledPipeline pipeline;
  private final Symbols symbols;
  private final boolean isStreaming;
  private final Map<String, LoweredRelation> relations = new HashMap<>();
  private final Map<String, RelationSpec> specs = new HashMap<>();

  /** By relation, the last call on the job in its declaration. */
  private final Map<String, Code.Call> declared = new HashMap<>();

  private Wirings(CompiledPipeline pipeline, Symbols symbols) {
    this.pipeline = pipeline;
    this.symbols = symbols;
    this.isStreaming = pipeline.interpreted().info().isStreaming();
    pipeline.relations().forEach(relation -> relations.put(relation.id(), relation));
    pipeline.spec().definitions().relations().forEach(spec -> specs.put(spec.name().value(), spec));
    for (Method.Statement statement : pipeline.define().statements()) {
      String relation = statement.local() == null ? null : statement.local().relation();
      if (relation != null && statement.code() instanceof Code.Call call) {
        declared.put(relation, call);
      }
    }
  }

  static Wiring of(CompiledPipeline pipeline, Symbols symbols, TypeSpec pipelineClass) {
    Wirings wirings = new Wirings(pipeline, symbols);
    Iterator<MethodSpec> writers =
        pipelineClass.methodSpecs().stream()
            .filter(method -> method.modifiers().contains(Modifier.PRIVATE))
            .iterator();
    return new Wiring(
        pipeline.spec().name().value(),
        symbols.pipeline().reflectionName(),
        wirings.isStreaming,
        pipeline.spec().environments().stream().map(spec -> spec.name().value()).toList(),
        wirings.params(),
        pipeline.relations().stream().map(wirings::part).toList(),
        pipeline.sinks().stream().map(sink -> wirings.outlet(sink, writers.next())).toList());
  }

  private List<Wiring.Value> params() {
    Set<Code> read = PipelineClass.paramsInLogic(pipeline);
    return pipeline.params().stream()
        .map(
            declaration -> {
              Param<?> param = declaration.param();
              return new Wiring.Value(
                  param.name(),
                  param.type().getLogicalType().asSerializableString(),
                  param.defaults().keySet().stream().sorted().toList(),
                  declaration.standIn(),
                  read.contains(new Code.ParamValue(param.name())),
                  param.isSecret());
            })
        .toList();
  }

  private Wiring.Part part(LoweredRelation relation) {
    Code.Call call = declared.get(relation.id());
    List<String> narrowedTo =
        call == null
            ? List.of()
            : call.arguments().stream()
                .filter(Code.ColumnOf.class::isInstance)
                .map(column -> ((Code.ColumnOf) column).column())
                .toList();
    return new Wiring.Part(
        relation.id(),
        symbols.classOf(relation.id()).reflectionName(),
        relation.method().name(),
        relation.type().columns().stream()
            .map(column -> slot(column, isComputed(relation, column.name())))
            .toList(),
        relation.uses().stream()
            .map(
                input ->
                    new Wiring.Use(
                        input.relation(),
                        Wiring.Access.valueOf(input.access().name()),
                        relation.staysApartFrom(requireNonNull(relations.get(input.relation()))),
                        through(relation, input)))
            .toList(),
        relation.facts().key(),
        relation.fields().stream()
            .filter(field -> field.is(Field.Trait.EVENT_TIME))
            .map(Field::name)
            .findFirst()
            .orElse(null),
        Stream.of(Trait.values()).filter(trait -> has(relation, trait)).toList(),
        narrowedTo);
  }

  private List<String> through(LoweredRelation view, Input input) {
    Code code = declared.get(view.id());
    while (code instanceof Code.Call call) {
      code = call.arguments().get(0);
    }
    List<String> methods = new ArrayList<>();
    if (code instanceof Code.Invoke made) {
      code = made.arguments().get(view.inputs().indexOf(input));
      while (code instanceof Code.Call call) {
        methods.add(0, call.method());
        code = call.arguments().get(call.arguments().size() - 1);
      }
    }
    return methods;
  }

  private boolean has(LoweredRelation relation, Trait trait) {
    RelationSpec spec = specs.get(relation.id());
    Code.Call call = declared.get(relation.id());
    return switch (trait) {
      case SOURCE -> spec instanceof SourceSpec;
      case CHANGES -> spec instanceof SourceSpec && relation.is(Flag.CHANGE_DATA);
      case UPSERTS -> relation.is(Flag.UPSERTS);
      case TEXTUAL -> spec instanceof SourceSpec source && readsText(source.endpoint());
      case SORTED -> spec instanceof ViewSpec view && isSorted(view.body());
      case REJECTS -> relation.is(Flag.REJECTS);
      case SHARED -> call != null && call.method().matches("share|shareOnly|keep|keepBounded");
      case KEPT -> call != null && call.method().matches("keep|keepBounded");
    };
  }

  /** A message's key is decoded apart from its value, and a line of text has none. */
  private static boolean readsText(EndpointSpec endpoint) {
    Map<String, String> options = new HashMap<>();
    endpoint
        .options()
        .forEach(option -> options.put(option.name().value(), option.value().value()));
    Text format = endpoint.format();
    return !options.containsKey("key.format")
        && (format != null ? format.value() : options.getOrDefault("value.format", ""))
            .matches("raw|(.*-)?(csv|json)");
  }

  /** In streaming mode a limit makes a table that is updated, whose changes come in any order. */
  private boolean isSorted(ViewSpec.Body body) {
    if (body instanceof ViewSpec.Query query) {
      Set<String> words = new HashSet<>();
      int depth = 0;
      for (Token token : Token.split(query.sql().value())) {
        depth += token.text().equals("(") ? 1 : token.text().equals(")") ? -1 : 0;
        if (depth == 0 && token.upper().equals("BY") && words.contains("ORDER")) {
          words.clear();
          words.add("ORDER BY");
        } else if (depth == 0) {
          words.remove("ORDER");
          words.add(token.upper());
        }
      }
      return words.contains("ORDER BY")
          && !(isStreaming && (words.contains("LIMIT") || words.contains("FETCH")));
    }
    return body instanceof ViewSpec.Steps steps
        && !steps.orderBy().isEmpty()
        && !(isStreaming && steps.limit() != null);
  }

  private boolean isComputed(LoweredRelation relation, String column) {
    if (specs.get(relation.id()) instanceof SourceSpec source) {
      return source.columns().stream()
          .anyMatch(spec -> spec.name().value().equals(column) && spec.expression() != null);
    }
    LogicalType type =
        relation
            .relation()
            .table()
            .getResolvedSchema()
            .getColumn(column)
            .orElseThrow()
            .getDataType()
            .getLogicalType();
    return isStreaming && LogicalTypeChecks.isProctimeAttribute(type);
  }

  private Wiring.Outlet outlet(LoweredSink sink, MethodSpec writer) {
    SinkSpec spec = sink.spec();
    List<Wiring.Slot> columns =
        spec.columns().isEmpty()
            ? requireNonNull(relations.get(spec.from().value())).type().columns().stream()
                .map(column -> slot(column, false))
                .toList()
            : spec.columns().stream()
                .map(
                    column ->
                        new Wiring.Slot(
                            column.name().value(),
                            TypeNames.parse(requireNonNull(column.type())).asSerializableString(),
                            false))
                .toList();
    return new Wiring.Outlet(spec.name().value(), spec.from().value(), writer.name(), columns);
  }

  private static Wiring.Slot slot(Column<?> column, boolean isComputed) {
    return new Wiring.Slot(
        column.name(), column.type().getLogicalType().asSerializableString(), isComputed);
  }
}
