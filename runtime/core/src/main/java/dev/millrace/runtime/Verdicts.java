package dev.millrace.runtime;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.expressions.Expression;

/**
 * Expressions that say, as text, what is wrong with a row. They are {@code NULL} for a good row.
 */
final class Verdicts {
  private Verdicts() {}

  static ApiExpression none() {
    return Expressions.nullOf(DataTypes.STRING());
  }

  static ApiExpression when(Expression condition, Expression reason, Expression otherwise) {
    return Expressions.ifThenElse(condition, text(reason), otherwise);
  }

  static ApiExpression text(Expression value) {
    return Column.api(value).cast(DataTypes.STRING());
  }

  /**
   * The reason for the first check that a row does not meet.
   *
   * @param message makes the whole text of the reason
   */
  static ApiExpression of(
      List<Check> checks, UnaryOperator<Expression> message, ApiExpression otherwise) {
    ApiExpression verdict = otherwise;
    for (int index = checks.size() - 1; index >= 0; index--) {
      Check check = checks.get(index);
      String reason = Check.FAILED + " '" + check.name() + "'";
      List<String> names = check.columns().stream().map(Expression::asSummaryString).toList();
      Expression shown =
          names.isEmpty()
              ? Expressions.lit(reason)
              : Expressions.concat(reason + " with ", json(names));
      verdict = when(Column.api(check.condition()).isNotTrue(), message.apply(shown), verdict);
    }
    return verdict;
  }

  /** True, unless the verdict stops the job. */
  static ApiExpression stopping(Expression verdict) {
    return Expressions.call("checked_row", verdict);
  }

  static ApiExpression json(List<String> columns) {
    return Expressions.call(
        "values_as_json",
        Stream.concat(Stream.of(String.join("\n", columns)), columns.stream().map(Expressions::$))
            .toArray());
  }
}
