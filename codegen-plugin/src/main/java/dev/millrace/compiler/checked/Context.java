package dev.millrace.compiler.checked;

import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.Types;
import dev.millrace.runtime.checked.BuiltIn;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.types.logical.BigIntType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;

/** What the rules of one rewriting share: the current types, and the view that failures name. */
final class Context {
  private final String view;
  private final Ranges ranges = new Ranges(this);
  private Types types;

  Context(Types types, String view) {
    this.types = types;
    this.view = view;
  }

  void replace(SqlNode relation, SqlNode rewritten) {
    types = types.replacing(relation, rewritten);
  }

  /** The type of a value. To go on without it would skip a check. */
  LogicalType type(SqlNode value) {
    return types
        .of(value)
        .orElseThrow(
            () ->
                new ValidationException(
                    "cannot check " + FlinkSql.unparse(value) + ", because its type is unknown"));
  }

  List<RowType> branches(SqlNode query) {
    return types.branches(query);
  }

  /** The name of Flink's operator in capitals, or an empty one for a function of the user's. */
  String name(SqlCall call) {
    return call.getOperator() instanceof SqlUnresolvedFunction function
            && (!function.getNameAsId().isSimple() || types.isUserFunction(function.getName()))
        ? ""
        : Nodes.name(call);
  }

  Optional<LogicalType> typeIfAny(SqlNode node) {
    return types.of(node);
  }

  boolean is(SqlNode value, LogicalTypeFamily family) {
    return type(value).is(family);
  }

  boolean isWhole(SqlNode value) {
    return is(value, LogicalTypeFamily.INTEGER_NUMERIC);
  }

  /** The values that an exact number can take. */
  Range range(SqlNode value) {
    return ranges.of(value);
  }

  /** The values that an operator on exact numbers can give, unless it can divide by zero. */
  Optional<Range> rangeOfResult(SqlCall operator) {
    return ranges.ofResult(operator);
  }

  /** A whole number as a {@code BIGINT}. */
  SqlNode widened(SqlNode value) {
    return type(value).is(LogicalTypeRoot.BIGINT) ? value : Nodes.cast(value, new BigIntType());
  }

  /** A call of a function that can stop the job, and so takes the view's name last. */
  SqlNode checked(BuiltIn function, SqlNode... arguments) {
    SqlNode[] all = Arrays.copyOf(arguments, arguments.length + 1);
    all[arguments.length] = Nodes.text(view);
    return Nodes.call(function, all);
  }
}
