package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.expression.ApiTranslator;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.ExpressionCompiler;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.lower.LoweredRelation.Flag;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.ColumnSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.runtime.Column;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.Screen;
import dev.millrace.runtime.Source;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Lowers a source to a {@link Source} that the job reads. */
public final class SourceLowering {
  private static final int WATERMARK_PRECISION = 3;

  private final SourceColumns declared;
  private final SourceSpec source;
  private final Context context;
  private final Problems problems;
  private final ExpressionCompiler expressions;
  private final Interpreter interpreter;
  private final Map<String, LogicalType> types = new LinkedHashMap<>();
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, SqlNode> computations = new HashMap<>();
  private Code code;

  private SourceLowering(SourceColumns declared, Context context) {
    this.declared = declared;
    this.source = declared.source();
    this.context = context;
    this.problems = context.problems();
    this.expressions =
        new ExpressionCompiler(source.name().value(), context.vocabulary(), problems);
    this.interpreter = context.interpreter();
    this.code = Code.of(Source.class, "of", new Code.Variable("endpoint"));
  }

  /**
   * Lowers a source whose connector has been checked.
   *
   * @param endpoint the code for its {@link Endpoint}, unless that has a problem
   */
  public static LoweredRelation lower(
      SourceColumns columns, Optional<Code> endpoint, Set<Flag> known, Context context) {
    return new SourceLowering(columns, context).lower(endpoint, known);
  }

  /** The built-in relation of rejected rows. */
  public static LoweredRelation rejects(Context context) {
    String name = RelationSpec.REJECTS;
    RelationType<?> type = context.declare(name, Screen.REJECTS_COLUMNS);
    Method method =
        Method.returning(
            "read",
            List.of(Method.Local.JOB),
            Code.of(
                Relation.class, "of", new Code.TypeOf(name), Code.Variable.JOB.call("rejects")));
    return new LoweredRelation(
        new Text(name, context.spec().file().start()),
        "Built-in relation",
        "Every row that a source or view has rejected.",
        Relation.of(type, context.job().rejects()),
        type.columns().stream().map(column -> Field.made(column.name(), Set.of())).toList(),
        Map.of(),
        method,
        List.of(),
        Set.of(),
        new LoweredRelation.Facts(Set.of(), List.of(), null, null));
  }

  private LoweredRelation lower(Optional<Code> endpoint, Set<Flag> known) {
    int failures = problems.failures();
    String name = source.name().value();
    for (ColumnSpec column : source.columns()) {
      boolean isKnown =
          column.expression() == null && declared.types().containsKey(column.name().value());
      types.put(column.name().value(), declared.typeOf(column));
      fields.put(column.name().value(), isKnown ? field(column) : field(column).with(Trait.BROKEN));
      if (column.metadata() != null) {
        code = code.call("metadata", field(column).reference(), column.metadata().value());
      }
    }
    Scope stored =
        scope(column -> column.expression() == null)
            .without(
                source.columns().stream().map(ColumnSpec::name).toList(),
                "a computed column cannot name another; repeat the expression");
    source.columns().stream()
        .filter(column -> column.expression() != null)
        .forEach(column -> problems.check(() -> computed(column, stored)));
    Scope all = scope(column -> true);
    if (!declared.key().isEmpty()) {
      code =
          code.call(
              "primaryKey",
              declared.key().stream().map(column -> new Code.ColumnOf(name, column)).toList());
    }
    SourceSpec.Watermark watermark = source.watermark();
    if (watermark != null) {
      problems.check(() -> watermark(watermark, all));
    }
    for (Named check : source.checks().conditions()) {
      problems.check(
          () -> {
            Expr condition = expressions.condition(check.value(), all);
            code =
                code.call(
                    "check",
                    ViewLowering.checkCode(check, condition, conditionCode(condition, all)));
          });
    }
    Set<Flag> flags = EnumSet.noneOf(Flag.class);
    flags.addAll(known);
    if (source.checks().reject() != null) {
      code = code.call("rejectBadRows");
      flags.addAll(Set.of(Flag.REJECTS, Flag.TRACKED));
    }
    if (endpoint.isEmpty() || !declared.isWhole() || problems.failures() > failures) {
      flags.add(Flag.BROKEN);
    }
    Method method = method(endpoint.orElse(Code.of(Endpoint.class, "of", "")));
    Relation<?> relation =
        flags.contains(Flag.BROKEN)
            ? standIn(requireNonNull(context.types().get(name)))
            : FlinkErrors.guard(
                () -> (Relation<?>) interpreter.run(method, List.of(context.job())),
                failure ->
                    ProblemKind.CANNOT_PLAN.at(
                        source.name().location(),
                        "Flink refuses this source: " + FlinkErrors.brief(failure)));
    Map<String, String> notes =
        source.columns().stream()
            .collect(Collectors.toMap(column -> column.name().value(), ColumnSpec::description));
    At<String> updating = new At<>("connector", source.endpoint().connector().location());
    return new LoweredRelation(
        source.name(),
        "Source",
        source.description(),
        relation,
        List.copyOf(fields.values()),
        notes,
        method,
        List.of(),
        Set.of(),
        new LoweredRelation.Facts(flags, declared.key(), null, updating));
  }

  private Method method(Code endpoint) {
    Code.Variable variable = new Code.Variable("source");
    List<Method.Statement> statements =
        List.of(
            new Method.Statement(
                new Method.Local(new Code.Variable("endpoint"), Endpoint.class, null), endpoint),
            new Method.Statement(new Method.Local(variable, Source.class, null), code));
    Method body =
        new Method(
            "read",
            List.of(Method.Local.JOB),
            statements,
            Code.Variable.JOB.call("read", new Code.TypeOf(source.name().value()), variable));
    List<Method.Statement> all =
        new ArrayList<>(context.prelude(body, Code.Variable.JOB.call("tables")));
    all.addAll(statements);
    return new Method(body.name(), body.parameters(), all, body.result());
  }

  private void computed(ColumnSpec column, Scope stored) {
    Text text = requireNonNull(column.expression());
    String name = column.name().value();
    Expr expr = expressions.named(text, stored, false);
    Code value = translate(expr, stored);
    LogicalType type = expr.type();
    if (column.type() != null) {
      type =
          Optional.ofNullable(declared.types().get(name))
              .orElseThrow(Abandoned::quietly)
              .copy(expr.type().isNullable());
      if (!Widening.losesNothing(expr.type(), type)) {
        throw ProblemKind.TYPE_MISMATCH
            .at(
                column.type().location(),
                "the expression gives "
                    + expr.type().copy(true).asSummaryString()
                    + ", which this type may not hold whole")
            .hint("CAST it in the expression, or leave 'type' out")
            .abandon();
      }
      value =
          TypeCode.of(type).equals(TypeCode.of(expr.type()))
              ? value
              : value.call("cast", TypeCode.of(type.copy(true)));
    }
    types.put(name, type);
    computations.put(name, expr.node());
    fields.put(name, field(column, expr.reads().keySet()));
    code = code.call("computed", field(column).reference(), value);
  }

  private void watermark(SourceSpec.Watermark watermark, Scope scope) {
    Field time = scope.column(watermark.on());
    if (time.is(Trait.BROKEN)) {
      throw Abandoned.quietly();
    }
    LogicalType type = requireNonNull(types.get(time.name()));
    if (!type.is(LogicalTypeFamily.TIMESTAMP)
        || LogicalTypeChecks.getPrecision(type) > WATERMARK_PRECISION
        || LogicalTypeChecks.isProctimeAttribute(type)) {
      throw ProblemKind.TYPE_MISMATCH
          .at(
              watermark.on().location(),
              "a watermark needs a timestamp of at most milliseconds, but '"
                  + time.name()
                  + "' is "
                  + type.asSummaryString())
          .hint(
              type.is(LogicalTypeFamily.NUMERIC)
                  ? "add a column such as {expression: \"TO_TIMESTAMP_LTZ("
                      + time.name()
                      + ", 3)\"}"
                  : "declare it as TIMESTAMP(3) or TIMESTAMP_LTZ(3)")
          .abandon();
    }
    fields.put(time.name(), time.with(Trait.EVENT_TIME));
    code = code.call("watermark", time.reference(), Code.duration(watermark.delay()));
    if (watermark.idle() != null) {
      code = code.call("idleAfter", Code.duration(watermark.idle()));
    }
  }

  /** A table with these columns, which is never planned, so its connector need not exist. */
  private Scope scope(Predicate<ColumnSpec> wanted) {
    List<ColumnSpec> specs = source.columns().stream().filter(wanted).toList();
    List<Column<?>> columns = new ArrayList<>();
    specs.forEach(
        column ->
            columns.add(
                context.column(column.name(), requireNonNull(types.get(column.name().value())))));
    Schema schema = context.declare(source.name().value(), columns).schema();
    Table table =
        context.job().tables().from(TableDescriptor.forConnector("none").schema(schema).build());
    return new Scope(
        source.name().value(),
        table,
        specs.stream().map(column -> requireNonNull(fields.get(column.name().value()))).toList());
  }

  private <T> Relation<T> standIn(RelationType<T> type) {
    Expression[] nulls =
        type.columns().stream()
            .map(column -> Expressions.nullOf(column.type().nullable()).as(column.name()))
            .toArray(Expression[]::new);
    return Relation.of(type, context.job().tables().fromValues(1).select(nulls));
  }

  /** The job puts computed columns into a check for itself, but cannot do so inside SQL text. */
  private Code conditionCode(Expr condition, Scope scope) {
    Code translated = translate(condition, scope);
    if (translated.walk().noneMatch(Code.SqlText.class::isInstance)
        || Collections.disjoint(condition.reads().keySet(), computations.keySet())) {
      return translated;
    }
    SqlNode inlined =
        condition
            .node()
            .accept(
                new SqlShuttle() {
                  @Override
                  public SqlNode visit(SqlIdentifier name) {
                    SqlNode value = computations.get(name.names.get(0));
                    for (int part = 1; value != null && part < name.names.size(); part++) {
                      value =
                          SqlStdOperatorTable.DOT.createCall(
                              SqlParserPos.ZERO, value, name.getComponent(part));
                    }
                    return value == null ? name : value;
                  }
                });
    return Code.expressions("callSql", new Code.SqlText(Expr.sql(requireNonNull(inlined))));
  }

  private Code translate(Expr expr, Scope scope) {
    return ApiTranslator.translate(
        expr,
        context.vocabulary(),
        Flow.probe(interpreter, scope.table(), UnaryOperator.identity()));
  }

  private Field field(ColumnSpec column) {
    return field(column, Set.of());
  }

  private Field field(ColumnSpec column, Set<String> madeOf) {
    String name = column.name().value();
    return new Field(
        name,
        source.name().value(),
        name,
        new Code.ColumnOf(source.name().value(), name),
        madeOf.stream()
            .map(stored -> new Field.Origin(source.name().value(), stored))
            .collect(Collectors.toSet()),
        Set.of());
  }
}
