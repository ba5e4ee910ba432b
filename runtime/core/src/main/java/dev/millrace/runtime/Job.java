package dev.millrace.runtime;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.connector.DiscreetDriver;
import dev.millrace.runtime.connector.FlinkOptions;
import dev.millrace.runtime.files.FileOutput;
import dev.millrace.runtime.launcher.console.Secrets;
import dev.millrace.runtime.plan.PlannedStep;
import dev.millrace.runtime.plan.Planning;
import dev.millrace.runtime.plan.Repeatable;
import dev.millrace.runtime.upgrade.Inventory;
import dev.millrace.runtime.upgrade.Owner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Expressions;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** One start of a pipeline, while its sources, views and sinks are being declared. */
public final class Job {
  private final PipelineInfo pipeline;
  private final Arguments arguments;
  private final StreamExecutionEnvironment streams;
  private final StreamTableEnvironment tables;
  private final Map<String, Endpoint> sources = new LinkedHashMap<>();
  private final List<Sink> sinks = new ArrayList<>();

  private final Map<String, Integer> reads = new HashMap<>();
  private final List<Table> rejected = new ArrayList<>();
  private final Set<RelationType<?>> apart = new HashSet<>();
  private final Planning planning;
  private Map<String, Transformation<?>> lastSteps = Map.of();
  private @Nullable StandIns standIns;
  private boolean commitsOffsets = true;
  private @Nullable StatementSet planned;

  private Job(
      PipelineInfo pipeline, Arguments arguments, Configuration configuration, Duration maxDelay) {
    this.pipeline = pipeline;
    this.arguments = arguments;
    this.streams = new StreamExecutionEnvironment(configuration);
    this.tables =
        StreamTableEnvironment.create(
            streams, EnvironmentSettings.newInstance().withConfiguration(configuration).build());
    tables.getConfig().set(FileOutput.PIPELINE, pipeline.name());
    Functions.installBuiltIns(tables);
    this.planning = new Planning(tables, pipeline.isStreaming(), maxDelay);
  }

  /**
   * Opens a job with nothing declared yet.
   *
   * @param host the settings of the cluster, or of the embedded Flink
   * @param commandLine the settings given with {@code -D}
   */
  public static Job open(
      Pipeline pipeline, Arguments arguments, Configuration host, Configuration commandLine) {
    PipelineInfo info = pipeline.info();
    Settings settings = pipeline.settings(arguments);
    return new Job(info, arguments, settings.layered(info, host, commandLine), settings.maxDelay());
  }

  public PipelineInfo pipeline() {
    return pipeline;
  }

  public Arguments arguments() {
    return arguments;
  }

  public StreamTableEnvironment tables() {
    return tables;
  }

  /** Has the sources and sinks that are declared from now on use these, not their connectors. */
  public void use(StandIns tablesInstead) {
    this.standIns = tablesInstead;
  }

  /** Keeps the sources that are declared from now on from committing offsets by themselves. */
  public void commitNoOffsets() {
    commitsOffsets = false;
  }

  /** Declares a source. As a temporary table, its options stay out of plans. */
  public Table source(String name, Schema schema, Endpoint endpoint) {
    // A source that is both scanned and looked up is two tables.
    int count = reads.merge(name, 1, Integer::sum);
    String path = "sources" + (count == 1 ? "" : count) + "." + Sql.quote(name);
    tables.createTemporaryTable(
        path,
        standIns != null
            ? standIns.source(name, schema, endpoint)
            : descriptor(
                    schema,
                    FlinkOptions.ofSource(
                        name, commitsOffsets ? endpoint : FlinkOptions.withoutCommits(endpoint)))
                .build());
    sources.put(name, endpoint);
    planning
        .stateNames()
        .locate(new Owner(Owner.Kind.SOURCE, name), Inventories.address(endpoint, this));
    return tables.from(path);
  }

  /** Declares a source, with its computed columns, its watermark and its checks. */
  public <T> Relation<T> read(RelationType<T> type, Source source) {
    planning.idleAfter(type.name(), source.idle);
    Relation<T> relation = new SourceReading<>(this, type, source).relation();
    planning.declarations().source(type.name(), relation.outputs());
    return relation;
  }

  /**
   * Makes a relation part of this job, with its rejected rows and the lifetimes of its state. The
   * steps that it adds to those of its inputs go by its name.
   */
  public <T> Relation<T> add(Relation<T> relation) {
    planning.declarations().view(relation.type().name(), relation.outputs());
    relation.forks().forEach(planning::computeOnce);
    rejected.addAll(relation.rejected());
    relation
        .lifetimes()
        .forEach(ttl -> planning.expire(ttl.lifetime(), ttl.output(), ttl.inputs()));
    return relation;
  }

  /**
   * {@link #add} for a relation that keeps state. It is planned by itself, with all its columns, so
   * that what reads it has no say in how that state is stored.
   */
  public <T> Relation<T> keep(Relation<T> relation) {
    Relation<T> shared = share(add(relation));
    planning.keep(ownerOf(relation.type().name()), shared.table());
    return shared;
  }

  /**
   * {@link #keep} for a relation that ends, in a job that does not. It is computed in the same
   * steps whatever the {@code max-delay}, since Flink restores no new step before one that has
   * ended.
   */
  public <T> Relation<T> keepBounded(Relation<T> relation) {
    planning.neverMerge(ownerOf(relation.type().name()));
    return keep(relation);
  }

  /**
   * The same rows, for one view that keeps state. Flink would let two views with like steps share
   * theirs.
   */
  public <T> Relation<T> inputOf(String view, Relation<T> relation) {
    return Relation.of(relation.type(), StateTtl.onlyFor(view, relation.table()));
  }

  /**
   * The same shared rows, for a view that ranks them. Flink stores a ranking in another way if
   * updates come with their retractions, and they do as soon as any reader asks for those.
   */
  public <T> Relation<T> withRetractions(Relation<T> shared) {
    planning.retractBeforeUpdating(shared.table());
    return shared;
  }

  /** Lets a source, view or sink go on with the state that it kept under its first name. */
  public void renamed(Owner.Kind kind, String name, String firstName) {
    planning.stateNames().renamed(new Owner(kind, name), firstName);
  }

  /** What the job that {@link #plan} has planned keeps and writes. */
  public Inventory inventory() {
    return Inventories.of(this, planning);
  }

  /** The same relation, for a reader whose condition must not see the rows that it leaves out. */
  public <T> Relation<T> apart(Relation<T> relation) {
    apart.add(relation.type());
    return relation;
  }

  /** The same relation, computed once however often it is read, unless it is {@link Repeatable}. */
  public <T> Relation<T> share(Relation<T> relation) {
    if (!pipeline.isStreaming()
        && !apart.contains(relation.type())
        && Repeatable.is(relation.table().getQueryOperation())) {
      return relation;
    }
    Table fork = Planning.fork(relation.table());
    planning.computeOnce(fork);
    return Relation.of(relation.type(), fork);
  }

  /**
   * The same relation, for readers that need only these columns. The others are {@code NULL}, so
   * they are neither read nor computed, even where the optimizer cannot see that they are not
   * needed.
   */
  public <T> Relation<T> only(Relation<T> relation, Column<?>... needed) {
    Set<Column<?>> kept = Set.of(needed);
    Expression[] columns =
        relation.type().columns().stream()
            .map(
                column ->
                    kept.contains(column)
                        ? column
                        : Expressions.nullOf(column.type().nullable()).as(column.name()))
            .toArray(Expression[]::new);
    return Relation.of(relation.type(), relation.table().select(columns));
  }

  /** {@link #share} with {@link #only} these columns. */
  public <T> Relation<T> shareOnly(Relation<T> relation, Column<?>... needed) {
    return share(only(relation, needed));
  }

  /** The rows that the relations {@linkplain #add added} so far reject. */
  public Table rejects() {
    return rejected.stream().reduce(Table::unionAll).orElseGet(() -> Screen.noRejects(tables));
  }

  /** Declares a sink, and returns the path to insert into. */
  public String sink(Sink sink) {
    String path = "sinks." + Sql.quote(sink.name());
    tables.createTemporaryTable(
        path,
        standIns != null
            ? standIns.sink(sink)
            : descriptor(
                    sink.schema(),
                    FlinkOptions.ofSink(sink, arguments.environment(), tables.getConfig()))
                .partitionedBy(sink.partitionBy().toArray(String[]::new))
                .build());
    sinks.add(sink);
    if (Inventories.keepsState(sink)) {
      planning
          .stateNames()
          .locate(
              new Owner(Owner.Kind.SINK, sink.name()), Inventories.address(sink.endpoint(), this));
    }
    return path;
  }

  /** The sources declared so far, by name. */
  public Map<String, Endpoint> sources() {
    return Collections.unmodifiableMap(sources);
  }

  /** The sinks declared so far. */
  public List<Sink> sinks() {
    return Collections.unmodifiableList(sinks);
  }

  /** The sources and sinks declared so far, each under words such as {@code source 'orders'}. */
  public Map<String, Endpoint> endpoints() {
    Map<String, Endpoint> all = new LinkedHashMap<>();
    sources.forEach((name, endpoint) -> all.put("source '" + name + "'", endpoint));
    sinks.forEach(sink -> all.put("sink '" + sink.name() + "'", sink.endpoint()));
    return all;
  }

  /** The last step of each sink that {@link #plan} planned, by name, in the order declared. */
  public Map<String, Transformation<?>> lastSteps() {
    Map<String, Transformation<?>> ordered = new LinkedHashMap<>();
    sinks.stream()
        .map(Sink::name)
        .filter(lastSteps::containsKey)
        .forEach(name -> ordered.put(name, lastSteps.get(name)));
    return ordered;
  }

  /**
   * Applies each file sink's {@code if-exists}. Call it once the sinks are declared, when the job
   * is about to start without saved state.
   *
   * @throws DataException if files at a sink's path forbid the start
   */
  public void checkFreshStart() {
    FileOutput.checkFreshStart(pipeline.name(), sources, sinks);
  }

  /** The optimized plan in Flink's words. */
  public String explain(StatementSet statements) {
    return planning.explain(statements);
  }

  /** Plans the job, ready to be submitted. Nothing is started, read or written. */
  public StreamGraph plan(StatementSet statements) {
    lastSteps =
        planning.translate(
            statements, sources.values(), sinks.stream().map(Sink::endpoint).toList());
    planned = statements;
    return Graphs.of(this, streams);
  }

  /** The steps that {@link #plan} has made, each after its inputs. */
  public List<PlannedStep> steps() {
    return planning.steps(requireNonNull(planned, "the job has not been planned"), lastSteps());
  }

  private Owner ownerOf(String relation) {
    return new Owner(sources.containsKey(relation) ? Owner.Kind.SOURCE : Owner.Kind.VIEW, relation);
  }

  private TableDescriptor.Builder descriptor(Schema schema, Map<String, String> options) {
    TableDescriptor.Builder descriptor =
        TableDescriptor.forConnector(requireNonNull(options.get("connector"))).schema(schema);
    DiscreetDriver.around(options, Secrets.of(pipeline, arguments)).forEach(descriptor::option);
    return descriptor;
  }
}
