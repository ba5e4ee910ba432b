package dev.millrace.runtime.plan;

import java.util.Collection;
import java.util.List;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableImpl;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.expressions.SqlFactory;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.QueryOperationVisitor;

/** A SQL query that remembers the tables that it reads, which Flink's own operation hides. */
public final class SqlOperation implements QueryOperation {
  private final QueryOperation query;
  private final List<QueryOperation> inputs;

  private SqlOperation(QueryOperation query, List<QueryOperation> inputs) {
    this.query = query;
    this.inputs = inputs;
  }

  /** The same table. The planner sees no difference. */
  public static Table reading(Collection<Table> inputs, Table query) {
    return ((TableEnvironmentImpl) ((TableImpl) query).getTableEnvironment())
        .createTable(
            new SqlOperation(
                query.getQueryOperation(), inputs.stream().map(Table::getQueryOperation).toList()));
  }

  static List<QueryOperation> inputsOf(QueryOperation operation) {
    return operation instanceof SqlOperation sql ? sql.inputs : operation.getChildren();
  }

  @Override
  public ResolvedSchema getResolvedSchema() {
    return query.getResolvedSchema();
  }

  @Override
  public List<QueryOperation> getChildren() {
    return query.getChildren();
  }

  @Override
  public String asSummaryString() {
    return query.asSummaryString();
  }

  @Override
  public String asSerializableString(SqlFactory factory) {
    return query.asSerializableString(factory);
  }

  @Override
  public <T> T accept(QueryOperationVisitor<T> visitor) {
    return query.accept(visitor);
  }
}
