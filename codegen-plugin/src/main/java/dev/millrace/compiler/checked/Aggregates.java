package dev.millrace.compiler.checked;

import static dev.millrace.runtime.checked.BuiltIn.CHECKED_AVG;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_DIVIDE;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_MULTIPLY;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_SUM;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DISTINCT_SUM;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_SUM;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_VARIANCE;
import static dev.millrace.runtime.checked.BuiltIn.HIGH_DIGITS;
import static dev.millrace.runtime.checked.BuiltIn.LOW_DIGITS;

import dev.millrace.runtime.checked.Totals;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelectKeyword;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.DoubleType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.logical.utils.LogicalTypeMerging;

/** Says sums, averages and variances through Flink's own sums, in ways that cannot overflow. */
final class Aggregates {
  /** A {@code BIGINT} holds the sum of 2^32 such numbers. */
  private static final Range SMALL = Range.around(Range.INT.size());

  private final Context context;
  private final Casts casts;

  Aggregates(Context context, Casts casts) {
    this.context = context;
    this.casts = casts;
  }

  /** An aggregate call with the {@code FILTER} and {@code OVER} around it, if any. */
  private record Aggregate(SqlCall whole) {
    SqlCall function() {
      return isWrapped() ? new Aggregate(whole.operand(0)).function() : whole;
    }

    SqlNode argument() {
      return function().operand(0);
    }

    boolean isDistinct() {
      SqlLiteral quantifier = function().getFunctionQuantifier();
      return quantifier != null && quantifier.getValue() == SqlSelectKeyword.DISTINCT;
    }

    /** Another aggregate over the same rows. */
    SqlNode with(String name, SqlNode argument, boolean distinct) {
      if (isWrapped()) {
        return Nodes.withOperand(
            whole, 0, new Aggregate(whole.operand(0)).with(name, argument, distinct));
      }
      return new SqlBasicCall(
          Nodes.function(name),
          List.of(argument),
          SqlParserPos.ZERO,
          distinct ? whole.getFunctionQuantifier() : null);
    }

    SqlNode sum(SqlNode argument) {
      boolean isItself = Nodes.name(function()).equals("SUM") && argument == argument();
      return isItself ? whole : with("SUM", argument, isDistinct());
    }

    SqlNode count() {
      return with("COUNT", argument(), isDistinct());
    }

    private boolean isWrapped() {
      return (whole.getKind() == SqlKind.OVER || whole.getKind() == SqlKind.FILTER)
          && whole.operand(0) instanceof SqlCall;
    }
  }

  static DecimalType asDecimal(LogicalType exact) {
    return new DecimalType(
        LogicalTypeChecks.getPrecision(exact), LogicalTypeChecks.getScale(exact));
  }

  Optional<SqlNode> check(SqlCall call) {
    Aggregate aggregate = new Aggregate(call);
    Function<Aggregate, SqlNode> rule =
        switch (context.name(aggregate.function())) {
          case "SUM" -> this::sum;
          case "$SUM0" ->
              each -> Nodes.call(Nodes.function("COALESCE"), sum(each), Nodes.number(0));
          case "AVG" -> this::average;
          case "VAR_POP" -> each -> spread(each, false, false);
          case "VAR_SAMP", "VARIANCE" -> each -> spread(each, true, false);
          case "STDDEV_POP" -> each -> spread(each, false, true);
          case "STDDEV_SAMP", "STDDEV" -> each -> spread(each, true, true);
          default -> null;
        };
    return Optional.ofNullable(rule)
        .filter(any -> context.is(aggregate.argument(), LogicalTypeFamily.EXACT_NUMERIC))
        .map(each -> each.apply(aggregate));
  }

  private SqlNode sum(Aggregate aggregate) {
    SqlNode x = aggregate.argument();
    if (!context.isWhole(x)) {
      return decimalSum(aggregate);
    }
    if (isSmall(x)) {
      return aggregate.sum(context.widened(x));
    }
    // As DOUBLEs, distinct numbers can be equal.
    return aggregate.isDistinct()
        ? casts.checked(aggregate.sum(decimal(x)), new BigIntType())
        : context.checked(CHECKED_SUM, aggregate.sum(x), aggregate.sum(approximate(x)));
  }

  private SqlNode decimalSum(Aggregate aggregate) {
    SqlNode x = aggregate.argument();
    if (isShort(x)) {
      return aggregate.sum(x);
    }
    SqlNode high = Nodes.call(HIGH_DIGITS, x);
    if (aggregate.isDistinct()) {
      return context.checked(
          CHECKED_DISTINCT_SUM,
          aggregate.sum(x),
          aggregate.with("SUM", Nodes.call(Nodes.function("ABS"), high), false));
    }
    return context.checked(
        CHECKED_DECIMAL_SUM, aggregate.sum(Nodes.call(LOW_DIGITS, x)), aggregate.sum(high));
  }

  /** A sum of {@code DOUBLE}s would round, and drift as rows are retracted. */
  private SqlNode average(Aggregate aggregate) {
    SqlNode x = aggregate.argument();
    if (!context.isWhole(x)) {
      LogicalType type = LogicalTypeMerging.findAvgAggType(context.type(x));
      return isShort(x)
          ? aggregate.whole()
          : context.checked(
              CHECKED_DECIMAL_DIVIDE,
              decimalSum(aggregate),
              aggregate.count(),
              Nodes.typeName(type));
    }
    if (isSmall(x) || aggregate.isDistinct()) {
      SqlNode sum = aggregate.sum(isSmall(x) ? context.widened(x) : decimal(x));
      return Nodes.call(SqlStdOperatorTable.DIVIDE, approximate(sum), aggregate.count());
    }
    return Nodes.call(
        CHECKED_AVG, aggregate.sum(x), aggregate.sum(approximate(x)), aggregate.count());
  }

  private SqlNode spread(Aggregate aggregate, boolean isSample, boolean isRoot) {
    SqlNode x = aggregate.argument();
    DecimalType type = asDecimal(context.type(x));
    if (aggregate.isDistinct() || !isShort(x) || 2 * type.getScale() > DecimalType.MAX_PRECISION) {
      return aggregate.with(
          Nodes.name(aggregate.function()), approximate(x), aggregate.isDistinct());
    }
    SqlNode square =
        context.checked(
            CHECKED_DECIMAL_MULTIPLY,
            x,
            x,
            Nodes.typeName(new DecimalType(DecimalType.MAX_PRECISION, 2 * type.getScale())));
    SqlNode variance =
        Nodes.call(
            CHECKED_VARIANCE,
            aggregate.sum(context.isWhole(x) ? decimal(x) : x),
            aggregate.sum(Nodes.call(LOW_DIGITS, square)),
            aggregate.sum(Nodes.call(HIGH_DIGITS, square)),
            aggregate.count(),
            Nodes.truth(isSample));
    return isRoot ? Nodes.call(Nodes.function("SQRT"), variance) : variance;
  }

  private boolean isSmall(SqlNode whole) {
    return context.range(whole).isWithin(SMALL);
  }

  private boolean isShort(SqlNode exact) {
    return context.range(exact).size().precision() <= Totals.HALF_OF_THE_DIGITS;
  }

  private SqlNode decimal(SqlNode whole) {
    return Nodes.cast(whole, asDecimal(context.type(whole)));
  }

  private static SqlNode approximate(SqlNode exact) {
    return Nodes.cast(exact, new DoubleType());
  }
}
