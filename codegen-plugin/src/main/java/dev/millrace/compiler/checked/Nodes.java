package dev.millrace.compiler.checked;

import dev.millrace.compiler.sql.Trees;
import dev.millrace.runtime.checked.BuiltIn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlAlienSystemTypeNameSpec;
import org.apache.calcite.sql.SqlBasicCall;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDataTypeSpec;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLiteral;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlNumericLiteral;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VarCharType;
import org.jspecify.annotations.Nullable;

/** Builds the few kinds of node that the rewriting adds, as the parser would have. */
final class Nodes {
  private static final SqlParserPos NOWHERE = SqlParserPos.ZERO;

  private Nodes() {}

  /** An operator's name in capitals. The parser leaves most functions unresolved, as typed. */
  static String name(SqlCall call) {
    return call.getOperator().getName().toUpperCase(Locale.ROOT);
  }

  static boolean isNull(@Nullable SqlNode node) {
    return node != null && SqlUtil.isNullLiteral(node, false);
  }

  static SqlNode call(SqlOperator operator, SqlNode... operands) {
    return new SqlBasicCall(operator, List.of(operands), NOWHERE);
  }

  static SqlNode call(BuiltIn function, SqlNode... arguments) {
    return call(function(function.name()), arguments);
  }

  static SqlOperator function(String name) {
    return new SqlUnresolvedFunction(
        new SqlIdentifier(name, NOWHERE),
        null,
        null,
        null,
        null,
        SqlFunctionCategory.USER_DEFINED_FUNCTION);
  }

  static SqlCall withOperand(SqlCall call, int position, SqlNode operand) {
    List<@Nullable SqlNode> operands = new ArrayList<>(call.getOperandList());
    operands.set(position, operand);
    return (SqlCall) Trees.withChildren(call, operands);
  }

  /** A call's operands, and the items of those that are lists, but not the query after IN. */
  static List<SqlNode> values(SqlCall call) {
    return call.getOperandList().stream()
        .flatMap(
            operand ->
                operand instanceof SqlNodeList list ? list.stream() : Stream.ofNullable(operand))
        .filter(value -> !isSetOf(call, value))
        .toList();
  }

  /** The call with each of its {@link #values} mapped. */
  static SqlCall mapValues(SqlCall call, UnaryOperator<SqlNode> map) {
    UnaryOperator<SqlNode> one = value -> isSetOf(call, value) ? value : map.apply(value);
    return (SqlCall)
        Trees.mapChildren(
            call,
            operand ->
                operand instanceof SqlNodeList
                    ? Trees.mapChildren(operand, one)
                    : one.apply(operand));
  }

  private static boolean isSetOf(SqlCall call, SqlNode operand) {
    return (call.getKind() == SqlKind.IN || call.getKind() == SqlKind.NOT_IN)
        && operand == call.operand(1);
  }

  static SqlNode identifier(String name) {
    return new SqlIdentifier(name, NOWHERE);
  }

  /** {@code SELECT items FROM (query) AS branch (columns)}. */
  static SqlNode select(List<SqlNode> items, SqlNode query, List<SqlNode> columns) {
    SqlNode[] from =
        Stream.concat(Stream.of(query, identifier("branch")), columns.stream())
            .toArray(SqlNode[]::new);
    return new SqlSelect(
        NOWHERE,
        null,
        new SqlNodeList(items, NOWHERE),
        call(SqlStdOperatorTable.AS, from),
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null,
        null);
  }

  /** Flink's own cast to a number or to {@code STRING}. */
  static SqlNode cast(SqlNode value, LogicalType type) {
    SqlTypeNameSpec name =
        switch (type.getTypeRoot()) {
          case DECIMAL -> {
            DecimalType decimal = (DecimalType) type;
            yield new SqlBasicTypeNameSpec(
                SqlTypeName.DECIMAL, decimal.getPrecision(), decimal.getScale(), NOWHERE);
          }
          case VARCHAR ->
              new SqlAlienSystemTypeNameSpec(
                  "STRING", SqlTypeName.VARCHAR, VarCharType.MAX_LENGTH, NOWHERE);
          default ->
              new SqlBasicTypeNameSpec(SqlTypeName.valueOf(type.getTypeRoot().name()), NOWHERE);
        };
    return call(SqlStdOperatorTable.CAST, value, new SqlDataTypeSpec(name, NOWHERE));
  }

  static SqlNode text(String text) {
    return SqlLiteral.createCharString(text, NOWHERE);
  }

  static SqlNode number(long number) {
    SqlNumericLiteral size =
        SqlLiteral.createExactNumeric(Long.toString(Math.abs(number)), NOWHERE);
    return number < 0 ? SqlLiteral.createNegative(size, NOWHERE) : size;
  }

  static SqlNode truth(boolean truth) {
    return SqlLiteral.createBoolean(truth, NOWHERE);
  }

  /** A type as the text that a checked function takes. */
  static SqlNode typeName(LogicalType type) {
    return text(type.copy(true).asSerializableString());
  }
}
