package dev.millrace.compiler.checked;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.fun.SqlCase;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** Bounds on expressions, so that a check is added only where a value can be out of range. */
final class Ranges {
  /** Rows that no job reaches: nine years at a million a second. */
  private static final Range COUNTS = Range.of(0, 1L << 48);

  private static final Range LENGTHS = Range.of(0, Integer.MAX_VALUE);

  /** Holds the seconds since 1970, the largest part of a date, for any {@code DATE}. */
  private static final Range DATE_PARTS = Range.of(-(1L << 48), 1L << 48);

  private final Context context;
  private final IdentityHashMap<SqlNode, Range> known = new IdentityHashMap<>();

  Ranges(Context context) {
    this.context = context;
  }

  Range of(SqlNode value) {
    Range range = known.get(value);
    if (range == null) {
      LogicalType type = context.type(value);
      int scale = LogicalTypeChecks.getScale(type);
      range =
          narrower(value)
              .map(bounds -> bounds.roundedTo(scale))
              .filter(bounds -> bounds.fits(type))
              .orElseGet(() -> Range.of(type));
      known.put(value, range);
    }
    return range;
  }

  private Optional<Range> narrower(SqlNode value) {
    if (value instanceof SqlNumericLiteral literal) {
      BigDecimal number = literal.getValueAs(BigDecimal.class);
      return Optional.of(new Range(number, number));
    }
    if (value instanceof SqlCase choice) {
      List<SqlNode> results = new ArrayList<>(choice.getThenOperands());
      results.add(choice.getElseOperand());
      return union(results);
    }
    if (!(value instanceof SqlCall call)) {
      return Optional.empty();
    }
    List<SqlNode> operands = call.getOperandList();
    return switch (context.name(call)) {
      case "CAST", "OVER", "FILTER", "MIN", "MAX", "NULLIF" -> exact(operands.get(0));
      case "COALESCE", "IFNULL" -> union(operands);
      case "IF" -> union(operands.subList(1, operands.size()));
      case "COUNT", "ROW_NUMBER", "RANK", "DENSE_RANK" -> Optional.of(COUNTS);
      case "CHAR_LENGTH", "CHARACTER_LENGTH", "CARDINALITY", "POSITION", "LOCATE", "INSTR" ->
          Optional.of(LENGTHS);
      case "EXTRACT", "CHECKED_EXTRACT", "CHECKED_TIMESTAMPDIFF" -> Optional.of(DATE_PARTS);
      case "ABS" -> exact(operands.get(0)).map(Range::absolute);
      case "%", "MOD", "CHECKED_MOD" ->
          exact(operands.get(1)).map(divisor -> Range.around(divisor.size()));
      case "CHECKED_DIVIDE" -> exact(operands.get(0)).map(a -> Range.around(a.size()));
      case "+", "-", "*", "/" -> ofResult(call);
      default ->
          Dates.PARTS.containsKey(context.name(call)) ? Optional.of(DATE_PARTS) : Optional.empty();
    };
  }

  /** The bounds on an operator's true result, whether or not its type holds them. */
  Optional<Range> ofResult(SqlCall call) {
    Optional<Range> first = exact(call.operand(0));
    if (call.operandCount() == 1) {
      return call.getKind() == SqlKind.MINUS_PREFIX ? first.map(Range::negated) : first;
    }
    Optional<Range> second = exact(call.operand(1));
    if (first.isEmpty() || second.isEmpty()) {
      return Optional.empty();
    }
    Range a = first.get();
    Range b = second.get();
    return switch (call.getKind()) {
      case PLUS -> Optional.of(a.plus(b));
      case MINUS -> Optional.of(a.plus(b.negated()));
      case TIMES -> Optional.of(a.times(b));
      default -> b.contains(0) ? Optional.empty() : Optional.of(a.dividedBy(b));
    };
  }

  private Optional<Range> union(List<SqlNode> values) {
    List<Optional<Range>> ranges =
        values.stream().filter(value -> !Nodes.isNull(value)).map(this::exact).toList();
    return ranges.contains(Optional.empty())
        ? Optional.empty()
        : ranges.stream().flatMap(Optional::stream).reduce(Range::union);
  }

  private Optional<Range> exact(SqlNode value) {
    return context
        .typeIfAny(value)
        .filter(type -> type.is(LogicalTypeFamily.EXACT_NUMERIC))
        .map(type -> of(value));
  }
}
