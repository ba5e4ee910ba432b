package dev.millrace.runtime;

import java.util.List;
import org.apache.flink.table.expressions.Expression;

/**
 * A condition that every row of a source or view must meet.
 *
 * @param columns those that the condition reads, to show when it is not met
 */
public record Check(String name, Expression condition, List<Expression> columns) {
  /** What the reason for a row that does not meet a check starts with. */
  public static final String FAILED = "fails the check";

  public static Check of(String name, Expression condition, Expression... columns) {
    return new Check(name, condition, List.of(columns));
  }
}
