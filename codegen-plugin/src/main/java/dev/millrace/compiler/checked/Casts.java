package dev.millrace.compiler.checked;

import static dev.millrace.runtime.checked.BuiltIn.CHECKED_CAST;
import static dev.millrace.runtime.checked.BuiltIn.CHECKED_TRY_CAST;

import dev.millrace.compiler.sql.Trees;
import java.time.DateTimeException;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlCharStringLiteral;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Checks the casts that can lose a value: written ones, and those that Flink adds by itself. */
final class Casts {
  private static final Pattern PLAIN_DATE =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d( \\d\\d:\\d\\d:\\d\\d(\\.\\d{1,9})?)?");

  /** Where {@code JSON_VALUE} keeps the word {@code RETURNING}, and after it the type. */
  private static final int RETURNING = 2;

  private static final DecimalType ANY_NUMBER = new DecimalType(DecimalType.MAX_PRECISION, 18);

  private final Context context;

  Casts(Context context) {
    this.context = context;
  }

  Optional<SqlNode> check(SqlCall call) {
    if (call.isA(SqlKind.BINARY_COMPARISON)
        || call.isA(EnumSet.of(SqlKind.BETWEEN, SqlKind.IN, SqlKind.NOT_IN))) {
      return Optional.of(comparison(call));
    }
    return switch (context.name(call)) {
      case "CAST" -> Optional.of(cast(call, this::checked));
      case "TRY_CAST" ->
          Optional.of(
              cast(call, (value, to) -> Nodes.call(CHECKED_TRY_CAST, value, Nodes.typeName(to))));
      case "JSON_VALUE" -> jsonValue(call);
      default -> Optional.empty();
    };
  }

  /** An exact number in another exact type, checked unless it is sure to fit. */
  SqlNode to(SqlNode number, LogicalType type) {
    return context.range(number).fits(type) ? Nodes.cast(number, type) : checked(number, type);
  }

  SqlNode checked(SqlNode value, LogicalType to) {
    return context.checked(CHECKED_CAST, value, Nodes.typeName(to));
  }

  private SqlNode cast(SqlCall call, BiFunction<SqlNode, LogicalType, SqlNode> checked) {
    SqlNode value = call.operand(0);
    LogicalType from = context.type(value);
    LogicalType to = context.type(call);
    if (from.is(LogicalTypeFamily.NUMERIC) && isShortText(to)) {
      // Flink 2.2 cuts the digits that do not fit.
      SqlNode text = Nodes.cast(value, VarCharType.STRING_TYPE);
      return Nodes.withOperand(
          call, 0, checked.apply(text, new VarCharType(LogicalTypeChecks.getLength(to))));
    }
    if (isSafe(value, to)) {
      return call;
    }
    if (!isRisky(from, to)) {
      return call;
    }
    LogicalType step = riskyPart(from, to);
    SqlNode result = checked.apply(value, step);
    return step.copy(true).equals(to.copy(true)) ? result : Nodes.withOperand(call, 0, result);
  }

  /** Whether this one value is known to be cast right, even if others of its type are not. */
  private boolean isSafe(SqlNode value, LogicalType to) {
    if (context.is(value, LogicalTypeFamily.EXACT_NUMERIC)
        && to.is(LogicalTypeFamily.EXACT_NUMERIC)) {
      return context.range(value).fits(to);
    }
    if (value instanceof SqlCharStringLiteral literal
        && to.isAnyOf(LogicalTypeRoot.DATE, LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)) {
      return isPlainDate(literal.getValueAs(String.class));
    }
    return false;
  }

  private static boolean isPlainDate(String text) {
    if (!PLAIN_DATE.matcher(text).matches()) {
      return false;
    }
    try {
      (text.contains(" ")
              ? DateTimeFormatter.ISO_LOCAL_DATE_TIME
              : DateTimeFormatter.ISO_LOCAL_DATE)
          .parse(text.replace(' ', 'T'));
      return true;
    } catch (DateTimeException e) {
      return false;
    }
  }

  /** The source type, with the target's type in each place where Flink's own cast can go wrong. */
  private static LogicalType riskyPart(LogicalType from, LogicalType to) {
    if (from instanceof ArrayType source && to instanceof ArrayType target) {
      return new ArrayType(riskyChild(source.getElementType(), target.getElementType()));
    }
    if (from instanceof MapType source && to instanceof MapType target) {
      return new MapType(
          riskyChild(source.getKeyType(), target.getKeyType()),
          riskyChild(source.getValueType(), target.getValueType()));
    }
    if (from instanceof RowType source && to instanceof RowType target) {
      List<RowType.RowField> fields = new ArrayList<>();
      for (int i = 0; i < source.getFieldCount(); i++) {
        fields.add(
            new RowType.RowField(
                target.getFieldNames().get(i),
                riskyChild(source.getTypeAt(i), target.getTypeAt(i))));
      }
      return new RowType(fields);
    }
    return isRisky(from, to) ? to : from;
  }

  private static LogicalType riskyChild(LogicalType from, LogicalType to) {
    return riskyPart(from, to).copy(from.isNullable());
  }

  private static boolean isRisky(LogicalType from, LogicalType to) {
    if (from.getTypeRoot() == to.getTypeRoot()
        && from.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.MAP, LogicalTypeRoot.ROW)) {
      return IntStream.range(0, to.getChildren().size())
          .anyMatch(i -> isRisky(from.getChildren().get(i), to.getChildren().get(i)));
    }
    if (from.is(LogicalTypeFamily.CHARACTER_STRING)) {
      return to.isAnyOf(LogicalTypeFamily.NUMERIC, LogicalTypeFamily.DATETIME)
          || to.is(LogicalTypeRoot.BOOLEAN);
    }
    if (from.is(LogicalTypeFamily.EXACT_NUMERIC)) {
      return to.is(LogicalTypeFamily.EXACT_NUMERIC) && !Range.of(from).fits(to);
    }
    if (from.is(LogicalTypeFamily.APPROXIMATE_NUMERIC)) {
      return to.is(LogicalTypeFamily.EXACT_NUMERIC)
          || (from.is(LogicalTypeRoot.DOUBLE) && to.is(LogicalTypeRoot.FLOAT));
    }
    return from.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)
        && to.isAnyOf(LogicalTypeRoot.DATE, LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE);
  }

  private static boolean isShortText(LogicalType type) {
    return type.is(LogicalTypeFamily.CHARACTER_STRING)
        && LogicalTypeChecks.getLength(type) < VarCharType.MAX_LENGTH;
  }

  /** Flink casts text to the type of the date or number that it is compared with. */
  private SqlNode comparison(SqlCall call) {
    return Nodes.values(call).stream()
        .map(context::type)
        .filter(type -> type.isAnyOf(LogicalTypeFamily.DATETIME, LogicalTypeFamily.NUMERIC))
        .findFirst()
        .map(other -> Nodes.mapValues(call, side -> compared(side, other)))
        .orElse(call);
  }

  private SqlNode compared(SqlNode side, LogicalType other) {
    if (!context.is(side, LogicalTypeFamily.CHARACTER_STRING) || isSafe(side, other)) {
      return side;
    }
    return checked(side, other.is(LogicalTypeFamily.EXACT_NUMERIC) ? ANY_NUMBER : other);
  }

  /** Flink 2.2 throws unless the JSON parser happened to pick the class that is asked for. */
  private Optional<SqlNode> jsonValue(SqlCall call) {
    LogicalType type = context.type(call);
    if (type.is(LogicalTypeFamily.CHARACTER_STRING)) {
      return Optional.empty();
    }
    List<@Nullable SqlNode> operands = new ArrayList<>(call.getOperandList());
    operands.subList(RETURNING, RETURNING + 2).clear();
    return Optional.of(checked(Trees.withChildren(call, operands), type));
  }
}
