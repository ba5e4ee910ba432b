package dev.millrace.compiler.checked;

import java.util.Set;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.flink.table.types.logical.IntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;

/** Gives a call the narrow whole number that it needs, with a check, where it would get a wider. */
final class Consumers {
  /** Functions that Flink 2.2 validates with any whole number, but can only run with an INT. */
  private static final Set<String> TAKE_INT =
      Set.of(
          "SUBSTRING",
          "SUBSTR",
          "LEFT",
          "RIGHT",
          "LPAD",
          "RPAD",
          "REPEAT",
          "OVERLAY",
          "POSITION",
          "LOCATE",
          "INSTR",
          "SPLIT_INDEX",
          "REGEXP_EXTRACT",
          "SHA2",
          "RAND",
          "RAND_INTEGER",
          "NTILE",
          "ELT");

  /** Those for which that holds of the second argument alone. */
  private static final Set<String> TAKE_INT_SECOND = Set.of("LAG", "LEAD");

  private final Context context;
  private final Casts casts;

  Consumers(Context context, Casts casts) {
    this.context = context;
    this.casts = casts;
  }

  /** The call, whose operands are those of the original after rewriting. */
  SqlNode narrow(SqlCall original, SqlCall call) {
    String name = context.name(call);
    if (name.equals("ITEM")) {
      LogicalType container = context.type(call.operand(0));
      return container.isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.MAP)
          ? narrowed(call, 1, container instanceof MapType map ? map.getKeyType() : new IntType())
          : call;
    }
    if (TAKE_INT_SECOND.contains(name)) {
      return call.operandCount() > 1 ? narrowed(call, 1, new IntType()) : call;
    }
    SqlCall result = call;
    if (TAKE_INT.contains(name)) {
      for (int i = 0; i < call.operandCount(); i++) {
        result = narrowed(result, i, new IntType());
      }
    } else if (call != original && needsItsOwnTypes(call)) {
      for (int i = 0; i < call.operandCount(); i++) {
        result = Nodes.withOperand(result, i, withTypeOf(original.operand(i), call.operand(i)));
      }
    }
    return result;
  }

  /** A rewritten whole number in the type that it had before. */
  SqlNode withTypeOf(SqlNode original, SqlNode rewritten) {
    if (rewritten == original) {
      return rewritten;
    }
    if (rewritten.getKind() == SqlKind.ARGUMENT_ASSIGNMENT) {
      SqlCall named = (SqlCall) rewritten;
      return Nodes.withOperand(
          named, 0, withTypeOf(((SqlCall) original).operand(0), named.operand(0)));
    }
    return context.typeIfAny(original).map(type -> narrowed(rewritten, type)).orElse(rewritten);
  }

  /** A function that refuses the wider arguments, or whose result depends on their width. */
  private boolean needsItsOwnTypes(SqlCall call) {
    return call.getOperator() instanceof SqlFunction
        && (context.name(call).equals("HASH_CODE") || context.typeIfAny(call).isEmpty());
  }

  private SqlCall narrowed(SqlCall call, int position, LogicalType type) {
    return Nodes.withOperand(call, position, narrowed(call.operand(position), type));
  }

  private SqlNode narrowed(SqlNode value, LogicalType type) {
    if (!type.is(LogicalTypeFamily.INTEGER_NUMERIC)
        || !context.isWhole(value)
        || Range.of(context.type(value)).fits(type)) {
      return value;
    }
    return casts.to(value, type);
  }
}
