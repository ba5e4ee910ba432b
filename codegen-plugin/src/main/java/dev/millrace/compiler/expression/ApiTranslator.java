package dev.millrace.compiler.expression;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.sql.Nodes;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlBetweenOperator;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.calcite.sql.fun.SqlLikeOperator;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.expressions.TimeIntervalUnit;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlAggFunction;
import org.apache.flink.table.planner.functions.bridging.BridgingSqlFunction;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Writes an expression as Table API calls. SQL's rules decide what it means, and the Table API has
 * type rules of its own: where they differ for a part, that part alone stays SQL text.
 */
public final class ApiTranslator {
  /** Asks the Table API for the type of some code. */
  public interface Probe {
    /** Empty if the Table API refuses it. */
    Optional<LogicalType> typeOf(Code code);
  }

  private final Expr expr;
  private final Vocabulary vocabulary;
  private final Probe rows;
  private final @Nullable Probe groups;

  private ApiTranslator(Expr expr, Vocabulary vocabulary, Probe rows, @Nullable Probe groups) {
    this.expr = expr;
    this.vocabulary = vocabulary;
    this.rows = rows;
    this.groups = groups;
  }

  /** An expression over one row. */
  public static Code translate(Expr expr, Vocabulary vocabulary, Probe rows) {
    return new ApiTranslator(expr, vocabulary, rows, null).whole().orElseThrow();
  }

  /** An expression over a group, or nothing if it cannot do without SQL. */
  public static Optional<Code> translate(
      Expr expr, Vocabulary vocabulary, Probe rows, Probe groups) {
    return new ApiTranslator(expr, vocabulary, rows, groups).whole();
  }

  private Optional<Code> whole() {
    if (expr.column() != null) {
      return Optional.of(expr.column().reference());
    }
    Probe probe = groups != null ? groups : rows;
    return translate(expr.node(), probe)
        .map(ApiTranslator::asExpression)
        .filter(code -> isSql(code) || agrees(code, expr.type(), probe))
        .or(() -> sql(expr.node(), probe));
  }

  private Optional<Code> translate(SqlNode node, Probe probe) {
    if (node instanceof SqlLiteral literal) {
      return Literals.of(literal);
    }
    if (node instanceof SqlIdentifier name) {
      Field field = expr.reads().get(name.names.get(0));
      if (field == null) {
        return sql(node, probe);
      }
      Code code = field.reference();
      for (String inner : name.names.subList(1, name.names.size())) {
        code = code.call("get", inner);
      }
      return name.isSimple() ? Optional.of(code) : verified(Optional.of(code), node, probe);
    }
    return node instanceof SqlCall call
        ? verified(call(call, probe), node, probe)
        : Optional.empty();
  }

  private Optional<Code> verified(Optional<Code> code, SqlNode node, Probe probe) {
    return code.filter(
            candidate ->
                typeOf(node)
                    .map(type -> agrees(asExpression(candidate), type, probe))
                    .orElseGet(() -> probe.typeOf(asExpression(candidate)).isPresent()))
        .or(() -> sql(node, probe));
  }

  /** A type that wrongly rules out NULL would let the planner drop tests for it. */
  private static boolean agrees(Code code, LogicalType expected, Probe probe) {
    return probe
        .typeOf(code)
        .filter(actual -> actual.isNullable() || !expected.isNullable())
        .filter(actual -> outline(actual).equals(outline(expected)))
        .isPresent();
  }

  private static String outline(LogicalType type) {
    return type.is(LogicalTypeFamily.INTERVAL)
        ? type.getTypeRoot().name()
        : type.copy(true).asSummaryString().replace(" *ROWTIME*", "");
  }

  /** The Table API does not look inside SQL text, so it would miss groups and aggregates there. */
  private Optional<Code> sql(SqlNode node, Probe probe) {
    return probe == groups
        ? Optional.empty()
        : Optional.of(Code.expressions("callSql", new Code.SqlText(Expr.sql(node))));
  }

  private static boolean isSql(Code code) {
    return code instanceof Code.StaticCall call && call.method().equals("callSql");
  }

  private Optional<Code> call(SqlCall call, Probe probe) {
    String name = call.getOperator().getName().toUpperCase(Locale.ROOT).replace(' ', '_');
    List<SqlNode> operands = call.getOperandList();
    Optional<Vocabulary.Declared> param = vocabulary.paramCalled(call);
    if (param.isPresent()) {
      return Optional.of(param(param.get()));
    }
    if (call.isA(
        Set.of(
            SqlKind.OVER,
            SqlKind.FILTER,
            SqlKind.WITHIN_GROUP,
            SqlKind.IGNORE_NULLS,
            SqlKind.RESPECT_NULLS))) {
      return Optional.empty();
    }
    if (vocabulary.isAggregate(call)) {
      return aggregate(call, name);
    }
    if (call instanceof SqlCase choice) {
      return choice(choice, probe);
    }
    if (name.equals("CAST") || name.equals("TRY_CAST")) {
      return cast(call, name.equals("CAST") ? "cast" : "tryCast", probe);
    }
    if (ApiFunctions.COMPARISONS.containsKey(name)) {
      return areAlike(operands)
          ? method(ApiFunctions.COMPARISONS.get(name), operands, probe)
          : Optional.empty();
    }
    return switch (call.getKind()) {
      case AND, OR ->
          all(flatten(call), probe)
              .map(parts -> Code.expressions(name.toLowerCase(Locale.ROOT), parts));
      case MINUS_PREFIX -> all(operands, probe).map(parts -> Code.expressions("negative", parts));
      case PLUS_PREFIX -> translate(operands.get(0), probe);
      case DOT ->
          translate(operands.get(0), probe).map(row -> row.call("get", operands.get(1).toString()));
      case EXTRACT ->
          extract(
              ((SqlIntervalQualifier) operands.get(0)).timeUnitRange.name(),
              operands.get(1),
              probe);
      case IN, NOT_IN -> {
        List<SqlNode> all =
            Stream.concat(Stream.of(operands.get(0)), Nodes.children(operands.get(1)).stream())
                .toList();
        boolean literals = all.stream().skip(1).allMatch(SqlLiteral.class::isInstance);
        yield negatedIf(
            call.getKind() == SqlKind.NOT_IN,
            literals && areAlike(all) ? method("in", all, probe) : Optional.empty());
      }
      case BETWEEN -> {
        SqlBetweenOperator between = (SqlBetweenOperator) call.getOperator();
        boolean plain = between.flag == SqlBetweenOperator.Flag.ASYMMETRIC && areAlike(operands);
        yield plain
            ? method(between.isNegated() ? "notBetween" : "between", operands, probe)
            : Optional.empty();
      }
      case LIKE ->
          negatedIf(
              ((SqlLikeOperator) call.getOperator()).isNegated(), method("like", operands, probe));
      default -> function(call, name, probe);
    };
  }

  private Optional<Code> function(SqlCall call, String name, Probe probe) {
    List<SqlNode> operands = call.getOperandList();
    if (ApiFunctions.METHODS.containsKey(name) && !operands.isEmpty()) {
      return method(ApiFunctions.METHODS.get(name), operands, probe);
    }
    if (ApiFunctions.FUNCTIONS.containsKey(name)) {
      return all(operands, probe)
          .map(parts -> Code.expressions(requireNonNull(ApiFunctions.FUNCTIONS.get(name)), parts));
    }
    if (ApiFunctions.INTERVAL_UNITS.containsKey(name) && operands.size() == 1) {
      return extract(name, operands.get(0), probe);
    }
    return byName(call, probe);
  }

  /**
   * A function with one definition for SQL and the Table API: the user's, ours, or a newer
   * built-in.
   */
  private Optional<Code> byName(SqlCall call, Probe probe) {
    String name = call.getOperator().getName().toLowerCase(Locale.ROOT);
    return vocabulary.sql().operators(name, SqlSyntax.FUNCTION).stream()
            .anyMatch(
                operator ->
                    operator instanceof BridgingSqlFunction
                        || operator instanceof BridgingSqlAggFunction)
        ? all(call.getOperandList(), probe).map(parts -> Code.expressions("call", name, parts))
        : Optional.empty();
  }

  private Optional<Code> aggregate(SqlCall call, String name) {
    List<SqlNode> operands = call.getOperandList();
    Optional<Code> code;
    if (name.equals("COUNT")
        && operands.size() == 1
        && operands.get(0) instanceof SqlIdentifier star
        && star.isStar()) {
      code = Optional.of(Code.expressions("lit", 1).call("count"));
    } else if (ApiFunctions.AGGREGATES.containsKey(name)) {
      code =
          operands.size() == 1
              ? method(ApiFunctions.AGGREGATES.get(name), operands, rows)
              : Optional.empty();
    } else {
      code =
          vocabulary.functions().containsKey(name.toLowerCase(Locale.ROOT))
              ? byName(call, rows)
              : Optional.empty();
    }
    boolean distinct =
        call.getFunctionQuantifier() != null
            && call.getFunctionQuantifier().getValue() == SqlSelectKeyword.DISTINCT;
    return distinct ? code.map(aggregate -> aggregate.call("distinct")) : code;
  }

  private Optional<Code> choice(SqlCase choice, Probe probe) {
    Optional<Code> code = branch(requireNonNull(choice.getElseOperand()), choice, probe);
    for (int index = choice.getWhenOperands().size() - 1; index >= 0 && code.isPresent(); index--) {
      Code otherwise = code.get();
      Optional<Code> then = branch(choice.getThenOperands().get(index), choice, probe);
      code =
          translate(choice.getWhenOperands().get(index), probe)
              .flatMap(
                  when ->
                      then.map(value -> Code.expressions("ifThenElse", when, value, otherwise)));
    }
    return code;
  }

  private Optional<Code> branch(SqlNode value, SqlCase choice, Probe probe) {
    return SqlUtil.isNullLiteral(value, false)
        ? nullableTypeCode(choice).map(type -> Code.expressions("nullOf", type))
        : translate(value, probe);
  }

  private Optional<Code> cast(SqlCall call, String method, Probe probe) {
    return nullableTypeCode(call)
        .flatMap(
            type ->
                SqlUtil.isNullLiteral(call.operand(0), false)
                    ? Optional.of(Code.expressions("nullOf", type))
                    : translate(call.operand(0), probe)
                        .map(value -> asExpression(value).call(method, type)));
  }

  private Optional<Code> extract(String unit, SqlNode time, Probe probe) {
    return ApiFunctions.INTERVAL_UNITS.containsKey(unit)
        ? translate(time, probe)
            .map(value -> asExpression(value).call("extract", TimeIntervalUnit.valueOf(unit)))
        : Optional.empty();
  }

  /** Java's numbers and booleans say their Flink type by themselves. */
  private static Code param(Vocabulary.Declared param) {
    Code value = new Code.ParamValue(param.name());
    boolean isPlain =
        param
                .type()
                .isAnyOf(LogicalTypeFamily.INTEGER_NUMERIC, LogicalTypeFamily.APPROXIMATE_NUMERIC)
            || param.type().isAnyOf(LogicalTypeRoot.BOOLEAN, LogicalTypeRoot.DATE);
    return isPlain ? value : Code.expressions("lit", value, TypeCode.of(param.type().copy(false)));
  }

  private Optional<Code> method(String method, List<SqlNode> operands, Probe probe) {
    return all(operands, probe)
        .map(parts -> asExpression(parts.get(0)).call(method, parts.subList(1, parts.size())));
  }

  private Optional<List<Code>> all(List<SqlNode> nodes, Probe probe) {
    List<Code> parts =
        nodes.stream()
            .takeWhile(Objects::nonNull)
            .map(node -> translate(node, probe))
            .takeWhile(Optional::isPresent)
            .map(Optional::get)
            .toList();
    return parts.size() == nodes.size() ? Optional.of(parts) : Optional.empty();
  }

  private static Optional<Code> negatedIf(boolean negated, Optional<Code> code) {
    return negated ? code.map(condition -> Code.expressions("not", condition)) : code;
  }

  private static List<SqlNode> flatten(SqlCall call) {
    return call.getOperandList().stream()
        .flatMap(
            operand ->
                operand.getKind() == call.getKind()
                    ? flatten((SqlCall) operand).stream()
                    : Stream.of(operand))
        .toList();
  }

  /** SQL converts one side of a comparison between unlike types, and the Table API does not. */
  private boolean areAlike(List<SqlNode> operands) {
    return operands.stream()
            .map(
                operand ->
                    typeOf(operand)
                        .map(
                            type ->
                                type.is(LogicalTypeFamily.NUMERIC)
                                    ? "number"
                                    : type.is(LogicalTypeFamily.CHARACTER_STRING)
                                        ? "text"
                                        : type.getTypeRoot().name())
                        .orElse("unknown"))
            .distinct()
            .count()
        == 1;
  }

  private Optional<Code> nullableTypeCode(SqlNode node) {
    return typeOf(node)
        .filter(type -> !type.is(LogicalTypeFamily.INTERVAL))
        .map(type -> TypeCode.of(type.copy(true)));
  }

  private Optional<LogicalType> typeOf(SqlNode node) {
    return node == expr.node() ? Optional.of(expr.type()) : requireNonNull(expr.types()).of(node);
  }

  /**
   * A Java value can be an argument as it is, but needs {@code lit} to have methods called on it.
   */
  private static Code asExpression(Code code) {
    boolean isValue =
        code instanceof Code.Constant
            || code instanceof Code.ParamValue
            || (code instanceof Code.StaticCall call && call.owner() != Expressions.class);
    return isValue ? Code.expressions("lit", code) : code;
  }
}
