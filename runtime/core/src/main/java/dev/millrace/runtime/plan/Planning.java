package dev.millrace.runtime.plan;

import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.connector.Lookups;
import dev.millrace.runtime.upgrade.Owner;
import dev.millrace.runtime.upgrade.Piece;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.table.api.ExplainFormat;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.StatementSetImpl;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.api.internal.TableImpl;
import org.apache.flink.table.catalog.ObjectIdentifier;
import org.apache.flink.table.expressions.Expression;
import org.apache.flink.table.operations.FilterQueryOperation;
import org.apache.flink.table.operations.ModifyOperation;
import org.apache.flink.table.operations.QueryOperation;
import org.apache.flink.table.operations.SinkModifyOperation;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.table.types.utils.DataTypeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Plans the inserts of one job.
 *
 * <p>Flink optimizes a table apart from its readers, and so computes it once, only if it leads to
 * more than one sink. Such a table therefore gets an anchor: a sink that is taken out again once
 * the job is optimized. In a compiled plan an anchor also shows which steps belong to its table.
 */
public final class Planning {
  static final String ANCHORS = "millrace_anchors";
  private static final String EXECUTION_PLAN = "== Optimized Execution Plan ==";

  /** A lifetime for the state between some anchors and another. */
  record Lifetime(Duration duration, String output, List<String> inputs) {}

  private final TableEnvironmentImpl tables;
  private final boolean isStreaming;
  private final Duration maxDelay;
  private final Map<Table, String> anchorNames = new HashMap<>();
  private final List<ModifyOperation> anchors = new ArrayList<>();
  private final Map<String, Duration> idleTimes = new HashMap<>();
  private final List<Lifetime> lifetimes = new ArrayList<>();
  private final Declarations declarations = new Declarations();
  private final Set<Owner> unmerged = new HashSet<>();
  private final StateNames stateNames = new StateNames();
  private @Nullable PlanGraph translatedGraph;
  private List<Piece> state = List.of();

  public Planning(TableEnvironment tables, boolean isStreaming, Duration maxDelay) {
    this.tables = (TableEnvironmentImpl) tables;
    this.isStreaming = isStreaming;
    this.maxDelay = maxDelay;
  }

  /**
   * The same rows, behind a filter that the optimizer removes. The Table API merges a projection
   * into the one before it, so without this the readers would not all start from one table.
   */
  public static Table fork(Table table) {
    return withPlainTimes(table).where(Expressions.lit("").charLength().isEqual(0));
  }

  public static boolean isFork(QueryOperation step) {
    return step instanceof FilterQueryOperation filter
        && filter.getCondition().asSummaryString().equals("equals(charLength(''), 0)");
  }

  /** Has a {@linkplain #fork fork} computed once for all its readers. */
  public void computeOnce(Table fork) {
    var unused = anchor(fork);
  }

  /**
   * Lets the state between these inputs and the output expire, unless an earlier call covers it.
   */
  public void expire(Duration lifetime, Table output, List<Table> inputs) {
    lifetimes.add(
        new Lifetime(lifetime, anchor(output), inputs.stream().map(this::anchor).toList()));
  }

  /** As {@link #computeOnce}. The steps since the last such fork are those of this owner. */
  public void keep(Owner owner, Table fork) {
    stateNames.keeps(anchor(fork), owner);
  }

  /**
   * Has a fork's updates come with the rows that they replace, even if no reader asks for those.
   */
  public void retractBeforeUpdating(Table fork) {
    String name = anchor(fork);
    anchors.replaceAll(
        insert ->
            sinkOf(insert).getObjectName().equals(name)
                ? anchor(tables, name, fork, "print")
                : insert);
  }

  /** Keeps {@code max-delay} from adding steps to an owner's. */
  public void neverMerge(Owner owner) {
    unmerged.add(owner);
  }

  public StateNames stateNames() {
    return stateNames;
  }

  /** The state of the job that {@link #translate} has made. */
  public List<Piece> state() {
    return state;
  }

  /**
   * Where none is set, Flink restores with that of the snapshot, and starts small jobs with this
   * one.
   */
  public static int maxParallelism(ReadableConfig config) {
    int chosen = config.get(PipelineOptions.MAX_PARALLELISM);
    return chosen > 0 ? chosen : KeyGroupRangeAssignment.DEFAULT_LOWER_BOUND_MAX_PARALLELISM;
  }

  /** Sets the idle time of a source whose connector leaves its watermarks to the planner. */
  public void idleAfter(String source, Duration idle) {
    idleTimes.put(source, idle);
  }

  public Declarations declarations() {
    return declarations;
  }

  /** The steps that {@link #translate} has just made of these statements. */
  public List<PlannedStep> steps(StatementSet statements, Map<String, Transformation<?>> last) {
    Inspection inspection = inspection(insertsOf(statements));
    Translation translation = inspection.translation(last);
    PlanGraph graph = translatedGraph != null ? translatedGraph : translation.graph();
    return PlannedStep.of(graph, inspection.attribute(graph), translation);
  }

  private Inspection inspection(List<ModifyOperation> inserts) {
    return new Inspection(tables, isStreaming, declarations, inserts, anchors);
  }

  /** The last step of each sink, by the sink's name. */
  public Map<String, Transformation<?>> translate(
      StatementSet statements, Collection<Endpoint> sources, Collection<Endpoint> sinks) {
    List<ModifyOperation> inserts = insertsOf(statements);
    Map<String, Transformation<?>> steps = new HashMap<>();
    if (isStreaming) {
      PlanGraph graph = compiled(inserts);
      ObjectReuse.allowIfSafe(graph, sources, sinks, tables.getConfig());
      steps.putAll(
          StreamingOperators.of(
              tables, graph, inserts.stream().map(Planning::sinkOf).toList(), maxDelay));
      state = Identities.assign(graph, steps, stateNames, tables.getConfig());
      translatedGraph = graph;
    } else {
      Iterator<Transformation<?>> translated =
          NestedLoops.avoid(
                  tables.getConfig(), () -> tables.getPlanner().translate(withAnchors(inserts)))
              .iterator();
      inserts.forEach(insert -> steps.put(sinkOf(insert).getObjectName(), translated.next()));
    }
    return steps;
  }

  /** The plan in Flink's words. */
  public String explain(StatementSet statements) {
    List<ModifyOperation> inserts = insertsOf(statements);
    String text =
        isStreaming
            ? tables
                .getPlanner()
                .explainPlan(StreamingOperators.load(tables, compiled(inserts).toJson()))
            : NestedLoops.avoid(
                tables.getConfig(),
                () ->
                    tables.explainInternal(List.copyOf(withAnchors(inserts)), ExplainFormat.TEXT));
    return Stream.of(
            text.substring(text.lastIndexOf(EXECUTION_PLAN) + EXECUTION_PLAN.length())
                .strip()
                .split("\\R\\R"))
        .filter(
            tree ->
                !tree.startsWith("Sink(table=[" + tables.getCurrentCatalog() + "." + ANCHORS + "."))
        .collect(joining("\n\n", "", "\n"));
  }

  private PlanGraph compiled(List<ModifyOperation> inserts) {
    StepOperators.prepare(tables.getConfig());
    Merging merging = new Merging(tables.getConfig(), maxDelay, unmerged);
    PlanGraph graph =
        merging.compile(
            () ->
                PlanGraph.parse(
                    tables.getPlanner().compilePlan(withAnchors(inserts)).asJsonString()));
    StreamingEdits.expire(graph, lifetimes);
    stateNames.claim(graph);
    StreamingEdits.removeAnchors(graph);
    graph.nodes().stream()
        .filter(node -> node.is("lookup-join"))
        .forEach(node -> Lookups.check(node.json));
    Watermarks.setIdleTimes(graph, idleTimes);
    Watermarks.reserve(graph);
    StreamingEdits.keepVersionsWhole(graph);
    merging.place(graph);
    return graph;
  }

  private String anchor(Table table) {
    return anchorNames.computeIfAbsent(
        table,
        unused -> {
          String name = "anchor" + anchors.size();
          anchors.add(discarding(tables, name, table));
          return name;
        });
  }

  /** An insert of a table into a sink, among the anchors, that does nothing. */
  static ModifyOperation discarding(TableEnvironment tables, String name, Table table) {
    return anchor(tables, name, table, "blackhole");
  }

  private static ModifyOperation anchor(
      TableEnvironment tables, String name, Table table, String connector) {
    Schema schema =
        Schema.newBuilder()
            .fromRowDataType(
                DataTypeUtils.removeTimeAttribute(table.getResolvedSchema().toSourceRowDataType()))
            .build();
    String path = ANCHORS + "." + name;
    tables.dropTemporaryTable(path);
    tables.createTemporaryTable(
        path, TableDescriptor.forConnector(connector).schema(schema).build());
    return insertsOf(tables.createStatementSet().add(table.insertInto(path))).get(0);
  }

  /** In batch mode Flink 2.2.1 cannot hand a processing time from one part of a plan to another. */
  private static Table withPlainTimes(Table table) {
    boolean isBatch =
        ((TableImpl) table).getTableEnvironment().getConfig().get(ExecutionOptions.RUNTIME_MODE)
            == RuntimeExecutionMode.BATCH;
    Expression[] plain =
        table.getResolvedSchema().getColumns().stream()
            .filter(
                column ->
                    isBatch
                        && LogicalTypeChecks.isProctimeAttribute(
                            column.getDataType().getLogicalType()))
            .map(column -> Expressions.callSql("CURRENT_ROW_TIMESTAMP()").as(column.getName()))
            .toArray(Expression[]::new);
    return plain.length == 0 ? table : table.addOrReplaceColumns(plain);
  }

  private List<ModifyOperation> withAnchors(List<ModifyOperation> inserts) {
    return Stream.concat(inserts.stream(), anchors.stream()).toList();
  }

  private static List<ModifyOperation> insertsOf(StatementSet statements) {
    return ((StatementSetImpl<?>) statements).getOperations();
  }

  static ObjectIdentifier sinkOf(ModifyOperation insert) {
    return ((SinkModifyOperation) insert).getContextResolvedTable().getIdentifier();
  }
}
