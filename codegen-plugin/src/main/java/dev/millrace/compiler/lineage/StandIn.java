package dev.millrace.compiler.lineage;

import dev.millrace.runtime.Relation;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableImpl;
import org.apache.flink.table.catalog.ResolvedSchema;
import org.apache.flink.table.planner.calcite.FlinkRelBuilder;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.operations.PlannerQueryOperation;
import org.apache.flink.table.planner.plan.metadata.FlinkDefaultRelMetadataProvider;
import org.apache.flink.table.types.DataType;

/**
 * A leaf with the columns of a relation. Flink would put the relation's whole tree in its place.
 */
final class StandIn extends AbstractRelNode {
  final String relation;

  private StandIn(RelOptCluster cluster, String relation) {
    super(cluster, cluster.traitSet());
    this.relation = relation;
  }

  static <T> Relation<T> of(Relation<T> relation) {
    FlinkRelBuilder builder = builderFor(relation.table());
    StandIn leaf = new StandIn(builder.getCluster(), relation.type().name());
    // The schema's own row type would lose its time attributes.
    ResolvedSchema schema = relation.table().getResolvedSchema();
    leaf.rowType =
        builder
            .getTypeFactory()
            .buildRelNodeRowType(
                schema.getColumnNames(),
                schema.getColumnDataTypes().stream().map(DataType::getLogicalType).toList());
    return Relation.of(
        relation.type(),
        ((TableEnvironmentImpl) relation.environment())
            .createTable(new PlannerQueryOperation(leaf, () -> leaf.relation)));
  }

  /** A table as it was declared, before any optimization. */
  static RelNode treeOf(Table table) {
    return builderFor(table).queryOperation(table.getQueryOperation()).build();
  }

  @Override
  public RelWriter explainTerms(RelWriter writer) {
    return writer.item("relation", relation);
  }

  private static FlinkRelBuilder builderFor(Table table) {
    TableEnvironmentImpl tables = (TableEnvironmentImpl) ((TableImpl) table).getTableEnvironment();
    FlinkRelBuilder builder = ((PlannerBase) tables.getPlanner()).createRelBuilder();
    // Calcite keeps the provider for the thread that set it, which may not be this one.
    builder.getCluster().setMetadataProvider(FlinkDefaultRelMetadataProvider.INSTANCE());
    return builder;
  }
}
