package dev.millrace.compiler.sql;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.planner.calcite.FlinkTypeFactory;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.plan.metadata.FlinkRelMetadataQuery;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalRank;
import org.apache.flink.table.planner.plan.nodes.physical.stream.StreamPhysicalRel;
import org.apache.flink.table.planner.plan.utils.ChangelogPlanUtils;
import org.apache.flink.table.planner.plan.utils.RankUtil;

/** What Flink's optimizer makes of one table, by itself. */
public final class PlannedTable {
  /**
   * The name of a rank that Flink 2.2.1 would run wrongly: one that updates its rows but is planned
   * as if it did not, or one that would go by another event time than its order names.
   */
  public static final String FAULTY_RANK = "FaultyRank";

  private final RelNode plan;

  private PlannedTable(RelNode plan) {
    this.plan = plan;
  }

  /** Empty if it cannot be planned, which the check of the whole job reports. */
  public static Optional<PlannedTable> of(TableEnvironment environment, Table table) {
    PlannerBase planner = (PlannerBase) ((TableEnvironmentImpl) environment).getPlanner();
    planner.beforeTranslation();
    try {
      return Optional.of(
          new PlannedTable(
              planner.optimize(
                  planner.createRelBuilder().queryOperation(table.getQueryOperation()).build())));
    } catch (Exception | AssertionError refused) {
      return Optional.empty();
    } finally {
      planner.afterTranslation();
    }
  }

  /** Whether it changes or takes back rows that it has emitted. */
  public boolean isUpdating() {
    return plan instanceof StreamPhysicalRel stream && !ChangelogPlanUtils.isInsertOnly(stream);
  }

  /** Each set of columns that no two rows have the same values in, smallest first. */
  public List<List<String>> uniqueKeys() {
    FlinkRelMetadataQuery metadata =
        FlinkRelMetadataQuery.reuseOrCreate(plan.getCluster().getMetadataQuery());
    return Stream.of(metadata.getUpsertKeys(plan), metadata.getUniqueKeys(plan))
        .filter(Objects::nonNull)
        .flatMap(Set::stream)
        .distinct()
        .sorted(
            Comparator.comparingInt(ImmutableBitSet::cardinality)
                .thenComparing(Comparator.naturalOrder()))
        .map(key -> key.asList().stream().map(plan.getRowType().getFieldNames()::get).toList())
        .toList();
  }

  /** Whether a column is still an event time once the table is planned. */
  public boolean isEventTime(int column) {
    return FlinkTypeFactory.isRowtimeIndicatorType(
        plan.getRowType().getFieldList().get(column).getType());
  }

  /** The names of its operators, such as {@code GroupAggregate}, each as often as it occurs. */
  public List<String> operators() {
    List<RelNode> nodes = new ArrayList<>(List.of(plan));
    for (int next = 0; next < nodes.size(); next++) {
      nodes.addAll(nodes.get(next).getInputs());
    }
    return nodes.stream().map(PlannedTable::nameOf).toList();
  }

  /** Keeping the first row by event time is the one rank that waits for the watermark. */
  private static String nameOf(RelNode node) {
    if (node instanceof StreamPhysicalRank rank) {
      boolean deduplicates = RankUtil.canConvertToDeduplicate(rank);
      if (deduplicates ? goesByAnotherTime(rank) : ChangelogPlanUtils.isInsertOnly(rank)) {
        return FAULTY_RANK;
      }
      if (ChangelogPlanUtils.isInsertOnly(rank)) {
        return "FirstRow";
      }
    }
    return node.getRelTypeName().replaceFirst("^(Stream|Batch)Physical", "");
  }

  private static boolean goesByAnotherTime(StreamPhysicalRank rank) {
    int key = rank.orderKey().getFieldCollations().get(0).getFieldIndex();
    List<Boolean> areTimes =
        rank.getInput().getRowType().getFieldList().stream()
            .map(field -> FlinkTypeFactory.isRowtimeIndicatorType(field.getType()))
            .toList();
    return areTimes.get(key) && areTimes.indexOf(true) != key;
  }
}
