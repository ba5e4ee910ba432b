package dev.millrace.compiler.checked;

import static dev.millrace.runtime.checked.BuiltIn.CHECKED_ABS;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_ADD;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_ADD;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_DIVIDE;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_MOD;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_MULTIPLY;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DECIMAL_SUBTRACT;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_DIVIDE;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_FLOAT_DIVIDE;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_MOD;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_MULTIPLY;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_ROUND;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_SUBTRACT;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_TRUNCATE;

import dev.millrace.runtime.checked.BuiltIn;
import java.math.BigDecimal;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.jspecify.annotations.Nullable;

/**
 * Checks arithmetic: not at all where bounds prove it safe, else by widening, else by a function.
 */
final class Operators {
  private final Context context;

  Operators(Context context) {
    this.context = context;
  }

  Optional<SqlNode> check(SqlCall call) {
    return Optional.ofNullable(
        switch (context.name(call)) {
          case "+" ->
              call.operandCount() == 1 ? null : binary(call, CHECKED_ADD, CHECKED_DECIMAL_ADD);
          case "-" ->
              call.operandCount() == 1
                  ? negation(call)
                  : binary(call, CHECKED_SUBTRACT, CHECKED_DECIMAL_SUBTRACT);
          case "*" -> binary(call, CHECKED_MULTIPLY, CHECKED_DECIMAL_MULTIPLY);
          case "/" -> division(call);
          case "%", "MOD" -> remainder(call);
          case "ABS" -> absolute(call);
          case "ROUND" -> rounding(call);
          case "TRUNCATE" -> truncation(call);
          default -> null;
        });
  }

  private @Nullable SqlNode binary(SqlCall call, BuiltIn whole, BuiltIn decimal) {
    if (!isOnExactNumbers(call)) {
      return null;
    }
    LogicalType type = context.type(call);
    Optional<Range> result = context.rangeOfResult(call);
    boolean isSimple = call.getKind() != SqlKind.DIVIDE || hasLiteralDivisor(call);
    if (isSimple && result.filter(range -> range.fits(type)).isPresent()) {
      return call;
    }
    if (type.is(LogicalTypeRoot.DECIMAL)) {
      return context.checked(decimal, call.operand(0), call.operand(1), Nodes.typeName(type));
    }
    if (isSimple && result.filter(range -> range.isWithin(Range.BIGINT)).isPresent()) {
      return widened(call, call.operand(0) instanceof SqlLiteral && isComputed(call, 1) ? 1 : 0);
    }
    return context.checked(whole, call.operand(0), call.operand(1));
  }

  private @Nullable SqlNode division(SqlCall call) {
    LogicalType type = context.type(call);
    if (type.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
      return hasLiteralDivisor(call)
          ? call
          : context.checked(
              CHECKED_FLOAT_DIVIDE, call.operand(0), call.operand(1), Nodes.typeName(type));
    }
    return binary(call, CHECKED_DIVIDE, CHECKED_DECIMAL_DIVIDE);
  }

  private @Nullable SqlNode remainder(SqlCall call) {
    if (!isOnExactNumbers(call)) {
      return null;
    }
    SqlNode a = call.operand(0);
    SqlNode b = call.operand(1);
    if (context.isWhole(a) && context.isWhole(b)) {
      return hasLiteralDivisor(call) ? call : context.checked(CHECKED_MOD, a, b);
    }
    // Flink 2.2 takes the dividend as a BIGINT for a whole result, and throws on long quotients.
    if (hasLiteralDivisor(call)
        && context.rangeOfResult(call).filter(range -> range.isWithin(Range.BIGINT)).isPresent()
        && context.range(a).isWithin(Range.BIGINT)) {
      return call;
    }
    LogicalType type = context.type(call);
    if (type.is(LogicalTypeRoot.DECIMAL)) {
      return context.checked(CHECKED_DECIMAL_MOD, a, b, Nodes.typeName(type));
    }
    return Nodes.cast(
        context.checked(CHECKED_DECIMAL_MOD, a, b, Nodes.typeName(Aggregates.asDecimal(type))),
        type);
  }

  private SqlNode negation(SqlCall call) {
    return withoutLeastValue(call)
        .orElseGet(() -> context.checked(CHECKED_SUBTRACT, Nodes.number(0), call.operand(0)));
  }

  private SqlNode absolute(SqlCall call) {
    return withoutLeastValue(call).orElseGet(() -> context.checked(CHECKED_ABS, call.operand(0)));
  }

  /** The least value of a whole type is the only one whose negation the type lacks. */
  private Optional<SqlNode> withoutLeastValue(SqlCall call) {
    SqlNode value = call.operand(0);
    if (!context.isWhole(value) || context.range(value).negated().fits(context.type(value))) {
      return Optional.of(call);
    }
    return context.range(value).negated().isWithin(Range.BIGINT)
        ? Optional.of(widened(call, 0))
        : Optional.empty();
  }

  /** Only rounding to tens or more can add a digit that an exact type has no room for. */
  private SqlNode rounding(SqlCall call) {
    SqlNode number = call.operand(0);
    if (context.is(number, LogicalTypeFamily.EXACT_NUMERIC)
        && digits(call) instanceof SqlNumericLiteral digits
        && (digits.getValueAs(BigDecimal.class).signum() >= 0 || hasRoomToDouble(call))) {
      return call;
    }
    LogicalType type = context.isWhole(number) ? new BigIntType() : context.type(call);
    return context.checked(CHECKED_ROUND, number, digits(call), Nodes.typeName(type));
  }

  private static SqlNode digits(SqlCall rounding) {
    return rounding.operandCount() == 1 ? Nodes.number(0) : rounding.operand(1);
  }

  private boolean hasRoomToDouble(SqlCall call) {
    return context.range(call.operand(0)).times(Range.of(2, 2)).fits(context.type(call));
  }

  private @Nullable SqlNode truncation(SqlCall call) {
    SqlNode digits = digits(call);
    if (context.is(call.operand(0), LogicalTypeFamily.EXACT_NUMERIC)
        && digits instanceof SqlLiteral) {
      return null;
    }
    return context.checked(
        CHECKED_TRUNCATE, call.operand(0), digits, Nodes.typeName(context.type(call)));
  }

  private SqlNode widened(SqlCall call, int position) {
    return Nodes.withOperand(call, position, context.widened(call.operand(position)));
  }

  private boolean isOnExactNumbers(SqlCall call) {
    return call.getOperandList().stream()
        .allMatch(operand -> context.is(operand, LogicalTypeFamily.EXACT_NUMERIC));
  }

  private static boolean isComputed(SqlCall call, int position) {
    return !(call.operand(position) instanceof SqlLiteral);
  }

  /** Flink 2.2 throws while planning a constant division by zero, or by anything but a literal. */
  private static boolean hasLiteralDivisor(SqlCall call) {
    return call.operand(1) instanceof SqlNumericLiteral divisor
        && divisor.getValueAs(BigDecimal.class).signum() != 0;
  }
}
