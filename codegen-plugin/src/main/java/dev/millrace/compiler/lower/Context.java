package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.expression.Vocabulary;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.PlannedTable;
import dev.millrace.compiler.sql.Token;
import dev.millrace.runtime.Column;
import dev.millrace.runtime.Functions;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.RelationType;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.types.Row;

/** What lowering needs of the pipeline around it, and the relations lowered so far. */
public final class Context {
  private final Spec spec;
  private final Job job;
  private final Vocabulary vocabulary;
  private final Problems problems;
  private final Map<String, LoweredRelation> relations = new LinkedHashMap<>();
  private final Map<String, RelationType<?>> types = new HashMap<>();
  private final IdentityHashMap<Table, Optional<PlannedTable>> plans = new IdentityHashMap<>();

  public Context(Spec spec, Job job, Vocabulary vocabulary, Problems problems) {
    this.spec = spec;
    this.job = job;
    this.vocabulary = vocabulary;
    this.problems = problems;
  }

  public Spec spec() {
    return spec;
  }

  public Job job() {
    return job;
  }

  public Vocabulary vocabulary() {
    return vocabulary;
  }

  public Problems problems() {
    return problems;
  }

  public boolean isStreaming() {
    return job.pipeline().isStreaming();
  }

  /** What the optimizer makes of a table by itself. Empty if it cannot be planned. */
  public Optional<PlannedTable> plan(Table table) {
    return plans.computeIfAbsent(table, unused -> PlannedTable.of(job.tables(), table));
  }

  public void add(LoweredRelation relation) {
    relations.put(relation.id(), relation);
  }

  /** In an order in which each comes after those that it reads. */
  public Map<String, LoweredRelation> relations() {
    return Collections.unmodifiableMap(relations);
  }

  /** The relation that a key names. */
  LoweredRelation relation(Text name) {
    LoweredRelation relation = relations.get(name.value());
    if (relation != null) {
      return relation;
    }
    throw unknownRelation(name);
  }

  Abandoned unknownRelation(Text name) {
    List<String> names = relationNames();
    if (names.contains(name.value())) {
      return Abandoned.quietly();
    }
    boolean isSink =
        spec.sinks().stream().anyMatch(sink -> sink.name().value().equals(name.value()));
    return spec.undefined(
        name.value(),
        ProblemKind.UNKNOWN_RELATION
            .at(name.location(), "no source or view '" + name + "'")
            .hint(
                isSink && Suggestions.nearest(name.value(), names).isEmpty()
                    ? "a sink cannot be read; read what it is 'from'"
                    : Suggestions.hint(name.value(), names)));
  }

  /** How often the spec's views and sinks name a relation. */
  long readersOf(String relation) {
    Stream<Text> byViews =
        spec.definitions().relations().stream()
            .flatMap(
                other ->
                    other instanceof ViewSpec view
                        ? ViewLowering.inputsOf(view).stream()
                        : Stream.empty());
    return Stream.concat(byViews, spec.sinks().stream().map(SinkSpec::from))
        .filter(name -> name.value().equals(relation))
        .count();
  }

  List<String> relationNames() {
    return Stream.concat(
            spec.definitions().relations().stream().map(relation -> relation.name().value()),
            Stream.of(RelationSpec.REJECTS))
        .toList();
  }

  /** Fixes a relation's columns, so that code can name them. */
  RelationType<?> declare(String name, List<Column<?>> columns) {
    RelationType<?> type = new RelationType<>(name, Row.class, columns);
    types.put(name, type);
    return type;
  }

  /** A column whose type is the one that its generated constant will have. */
  Column<?> column(Text name, LogicalType type) {
    Code code =
        FlinkErrors.guard(
            () -> TypeCode.of(type),
            failure -> ProblemKind.UNKNOWN_TYPE.at(name.location(), FlinkErrors.brief(failure)));
    return Column.of(name.value(), interpreter().evaluate(code, DataType.class));
  }

  /** The columns of each relation so far. */
  public Map<String, RelationType<?>> types() {
    return Collections.unmodifiableMap(types);
  }

  Interpreter interpreter() {
    return new Interpreter(
        new Interpreter.Constants(job.pipeline().params(), types, job.arguments()));
  }

  /** The statements that a method needs first, for the functions and params that it names. */
  List<Method.Statement> prelude(Method method, Code environment) {
    Set<String> called = new HashSet<>();
    method
        .walk()
        .forEach(
            code -> {
              if (code instanceof Code.SqlText sql) {
                List<Token> tokens = Token.split(sql.text());
                IntStream.range(1, tokens.size())
                    .filter(index -> tokens.get(index).text().equals("("))
                    .forEach(
                        index -> called.add(tokens.get(index - 1).name().toLowerCase(Locale.ROOT)));
              } else if (code instanceof Code.StaticCall call
                  && call.method().equals("call")
                  && call.arguments().get(0) instanceof Code.Constant name) {
                called.add(name.value().toString());
              }
            });
    Stream<Code> functions =
        vocabulary.functions().entrySet().stream()
            .filter(function -> called.contains(function.getKey()))
            .map(
                function ->
                    Code.of(
                        Functions.class,
                        "register",
                        environment,
                        function.getKey(),
                        function.getValue()));
    Stream<Code> params =
        vocabulary.params().stream()
            .filter(param -> called.contains(Functions.nameOfParam(param.name())))
            .map(
                param ->
                    Code.of(
                        Functions.class,
                        "bind",
                        environment,
                        new Code.ParamOf(param.name()),
                        new Code.ParamValue(param.name())));
    return Stream.concat(functions, params).map(code -> new Method.Statement(null, code)).toList();
  }
}
