package dev.millrace.runtime;

import java.lang.reflect.Constructor;
import java.util.List;
import org.apache.flink.table.api.ApiExpression;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.internal.BaseExpressions;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.expressions.ExpressionVisitor;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.RawType;

/**
 * A column of a relation, usable wherever the Table API takes an expression.
 *
 * @param <T> the Java type of the column's values
 */
public final class Column<T> extends BaseExpressions<Object, ApiExpression> implements Expression {
  private static final Constructor<ApiExpression> WRAPPER = wrapper();

  private final String name;
  private final DataType type;
  private final Expression reference;

  private Column(String name, DataType type) {
    this.name = name;
    this.type = type;
    this.reference = Expressions.$(name).toExpr();
  }

  public static <T> Column<T> of(String name, DataType type) {
    return new Column<>(name, type);
  }

  /** The type of values that only a function's own serializer knows. */
  public static DataType raw(Class<?> values, String serializer) {
    return DataTypes.of(
        RawType.restore(
            Thread.currentThread().getContextClassLoader(), values.getName(), serializer));
  }

  /** Starts a schema whose physical columns are these. */
  public static Schema.Builder schema(Column<?>... columns) {
    Schema.Builder schema = Schema.newBuilder();
    for (Column<?> column : columns) {
      schema.column(column.name, column.type);
    }
    return schema;
  }

  /** The name that the spec gives this column. */
  public String name() {
    return name;
  }

  public DataType type() {
    return type;
  }

  /** This column after {@link Relation#aliased} has told it apart from one of the same name. */
  public Column<T> of(String alias) {
    return new Column<>(qualified(alias, name), type);
  }

  /** The name of a column that has been told apart by an alias. */
  public static String qualified(String alias, String name) {
    return alias + "." + name;
  }

  @Override
  protected Expression toExpr() {
    return reference;
  }

  @Override
  protected ApiExpression toApiSpecificExpression(Expression expression) {
    return api(expression);
  }

  /** Any expression, with the Table API's methods. */
  static ApiExpression api(Expression expression) {
    if (expression instanceof ApiExpression api) {
      return api;
    }
    try {
      return WRAPPER.newInstance(expression);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public String asSummaryString() {
    return name;
  }

  @Override
  public List<Expression> getChildren() {
    return List.of();
  }

  @Override
  public <R> R accept(ExpressionVisitor<R> visitor) {
    return reference.accept(visitor);
  }

  @Override
  public String toString() {
    return name;
  }

  // Flink 2.2.1 has no public way to wrap a call as an ApiExpression, and unwraps no other class.
  private static Constructor<ApiExpression> wrapper() {
    try {
      Constructor<ApiExpression> wrapper =
          ApiExpression.class.getDeclaredConstructor(Expression.class);
      wrapper.setAccessible(true);
      return wrapper;
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }
}
