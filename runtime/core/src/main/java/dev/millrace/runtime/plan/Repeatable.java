package dev.millrace.runtime.plan;

import dev.millrace.runtime.format.file.FileTableFactory;
import org.apache.flink.table.expressions.CallExpression;
import org.apache.flink.table.expressions.FieldReferenceExpression;
import org.apache.flink.table.expressions.ResolvedExpression;
import org.apache.flink.table.expressions.TypeLiteralExpression;
import org.apache.flink.table.expressions.ValueLiteralExpression;
import org.apache.flink.table.functions.BuiltInFunctionDefinition;
import org.apache.flink.table.operations.FilterQueryOperation;
import org.apache.flink.table.operations.ProjectQueryOperation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SourceQueryOperation;

/**
 * Finds the relations of a batch job that each reader may as well compute for itself: filters and
 * projections of text files, whose scans Flink merges. Flink 2.2.1 forgets how many rows a relation
 * has once it is planned apart, and would shuffle a large table to join it with a small one.
 */
public final class Repeatable {
  private Repeatable() {}

  public static boolean is(QueryOperation step) {
    if (step instanceof SourceQueryOperation source) {
      return FileTableFactory.readsText(source.getContextResolvedTable().getTable().getOptions());
    }
    boolean isPlain =
        (step instanceof ProjectQueryOperation projection
                && projection.getProjectList().stream().allMatch(Repeatable::isPlain))
            || (step instanceof FilterQueryOperation filter && isPlain(filter.getCondition()));
    return isPlain && is(step.getChildren().get(0));
  }

  /** Other functions may be slow, count rows, or give another value at each call. */
  private static boolean isPlain(ResolvedExpression expression) {
    if (expression instanceof CallExpression call) {
      return call.getFunctionDefinition() instanceof BuiltInFunctionDefinition function
          && function.isDeterministic()
          && call.getResolvedChildren().stream().allMatch(Repeatable::isPlain);
    }
    return expression instanceof FieldReferenceExpression
        || expression instanceof ValueLiteralExpression
        || expression instanceof TypeLiteralExpression;
  }
}
