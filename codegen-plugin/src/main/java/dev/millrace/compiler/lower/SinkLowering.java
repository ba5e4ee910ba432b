package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.ColumnSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.PlannedTable;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Sink;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.types.logical.LogicalType;
import org.jspecify.annotations.Nullable;

/** Lowers a sink to a method that gives its insert. */
public final class SinkLowering {
  private static final Code.Variable SCHEMA = new Code.Variable("schema");
  private static final Code.Variable ENDPOINT = new Code.Variable("endpoint");

  private record Target(Field from, LogicalType type, @Nullable Text metadata) {}

  private final SinkSpec sink;
  private final Context context;
  private final LoweredRelation input;
  private final Scope scope;
  private final List<Target> targets;

  /** Matches the sink's columns to those of its input, and gives up if they do not fit. */
  public SinkLowering(SinkSpec sink, Context context) {
    this.sink = sink;
    this.context = context;
    this.input = context.relation(sink.from());
    this.scope = input.scope();
    this.targets =
        sink.columns().isEmpty()
            ? scope.fields().stream()
                .map(field -> new Target(field, scope.typeOf(field), null))
                .toList()
            : context.problems().each(sink.columns(), this::target);
  }

  public LoweredRelation input() {
    return input;
  }

  /** The declared key, once it and {@code partition-by} have been checked against the columns. */
  public List<String> declaredKey() {
    List<Text> named =
        Stream.concat(sink.primaryKey().stream(), sink.partitionBy().stream()).toList();
    context
        .problems()
        .each(named, name -> SourceColumns.among(name, stored(), "the sink " + sink.name()));
    return sink.primaryKey().stream().map(Text::value).distinct().toList();
  }

  /** The first key that the input is unique by and the sink has, if there is one. */
  public List<String> derivedKey() {
    if (input.is(LoweredRelation.Flag.BROKEN)) {
      throw Abandoned.quietly();
    }
    return context.plan(scope.table()).map(PlannedTable::uniqueKeys).orElse(List.of()).stream()
        .filter(stored()::containsAll)
        .findFirst()
        .orElse(List.of());
  }

  /** Any key that could be declared, to ask a connector what it would do with one. */
  public List<String> anyKey() {
    return stored().stream().limit(1).toList();
  }

  public Schema schema(List<String> key) {
    return context.interpreter().evaluate(schemaCode(key), Schema.class);
  }

  public LoweredSink lower(Code endpoint, List<String> key) {
    Method.Local from = Method.Local.ofRelation(input.id(), input.id());
    Code declaration = Code.of(Sink.class, "of", sink.name().value(), SCHEMA, ENDPOINT);
    if (!sink.partitionBy().isEmpty()) {
      declaration =
          declaration.call("partitionBy", sink.partitionBy().stream().map(Text::value).toList());
    }
    if (sink.ifExists() != null) {
      declaration = declaration.call("ifExists", sink.ifExists().value());
    }
    Code.Variable declared = new Code.Variable("sink");
    List<Method.Statement> statements =
        List.of(
            new Method.Statement(new Method.Local(SCHEMA, Schema.class, null), schemaCode(key)),
            new Method.Statement(new Method.Local(ENDPOINT, Endpoint.class, null), endpoint),
            new Method.Statement(new Method.Local(declared, Sink.class, null), declaration));
    Code insert =
        rows(from.variable().call("table"))
            .call("insertInto", Code.Variable.JOB.call("sink", declared));
    Method method =
        new Method("write " + sink.name(), List.of(Method.Local.JOB, from), statements, insert);
    return new LoweredSink(
        sink, method, targets.stream().map(target -> target.from().name()).toList());
  }

  private Target target(ColumnSpec column) {
    Text typeName = requireNonNull(column.type());
    LogicalType type = TypeNames.parse(typeName);
    Field field =
        scope
            .named(
                SourceColumns.among(
                    column.name(), scope.fields().stream().map(Field::name).toList(), input.id()))
            .orElseThrow();
    LogicalType given = scope.typeOf(field);
    if (!field.is(Field.Trait.BROKEN) && !Widening.losesNothing(given, type)) {
      throw ProblemKind.TYPE_MISMATCH
          .at(
              typeName.location(),
              "'%s' is %s in %s, which this type may not hold whole"
                  .formatted(field.name(), given.copy(true).asSummaryString(), input.id()))
          .hint(
              "declare that type, or write CAST(%s AS %s) in the view"
                  .formatted(field.sql(), typeName))
          .abandon();
    }
    return new Target(field, type, column.metadata());
  }

  private List<String> stored() {
    return targets.stream()
        .filter(target -> target.metadata() == null)
        .map(target -> target.from().name())
        .toList();
  }

  private Code schemaCode(List<String> key) {
    if (sink.columns().isEmpty()) {
      return new Code.TypeOf(input.id())
          .call("schema", key.stream().map(name -> new Code.ColumnOf(input.id(), name)).toList());
    }
    Code schema = Code.of(Schema.class, "newBuilder");
    for (Target target : targets) {
      String name = target.from().name();
      Code type = TypeCode.of(key.contains(name) ? target.type().copy(false) : target.type());
      schema =
          target.metadata() == null
              ? schema.call("column", name, type)
              : schema.call("columnByMetadata", name, type, target.metadata().value());
    }
    return (key.isEmpty() ? schema : schema.call("primaryKey", key)).call("build");
  }

  /** Flink inserts by position. */
  private Code rows(Code table) {
    List<Code> items = targets.stream().map(target -> target.from().reference()).toList();
    return items.equals(scope.fields().stream().map(Field::reference).toList())
        ? table
        : table.call("select", items);
  }
}
