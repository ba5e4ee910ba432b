package dev.millrace.runtime;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.connector.FlinkOptions;
import dev.millrace.runtime.files.FileOutput;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.dag.Transformation;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.internal.AbstractStreamTableEnvironmentImpl;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;
import org.apache.flink.table.api.internal.StatementSetImpl;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;

/** One start of a pipeline, while its sources, views and sinks are being declared. */
public final class Job {
  private final PipelineInfo pipeline;
  private final Arguments arguments;
  private final StreamExecutionEnvironment streams;
  private final StreamTableEnvironment tables;
  private final Map<String, Endpoint> sources = new LinkedHashMap<>();
  private final List<Sink> sinks = new ArrayList<>();

  private List<Transformation<?>> transformations = List.of();

  private Job(PipelineInfo pipeline, Arguments arguments, Configuration configuration) {
    this.pipeline = pipeline;
    this.arguments = arguments;
    this.streams = new StreamExecutionEnvironment(configuration);
    this.tables =
        StreamTableEnvironment.create(
            streams, EnvironmentSettings.newInstance().withConfiguration(configuration).build());
    tables.getConfig().set(FileOutput.PIPELINE, pipeline.name());
    Functions.installBuiltIns(tables);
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
    return new Job(info, arguments, pipeline.settings(arguments).layered(info, host, commandLine));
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

  /** Declares a source. As a temporary table, its options stay out of plans. */
  public Table source(String name, Schema schema, Endpoint endpoint) {
    String path = "sources." + Sql.quote(name);
    tables.createTemporaryTable(
        path, descriptor(schema, FlinkOptions.ofSource(name, endpoint)).build());
    sources.put(name, endpoint);
    return tables.from(path);
  }

  /** Declares a sink, and returns the path to insert into. */
  public String sink(Sink sink) {
    String path = "sinks." + Sql.quote(sink.name());
    tables.createTemporaryTable(
        path,
        descriptor(sink.schema(), FlinkOptions.ofSink(sink))
            .partitionedBy(sink.partitionBy().toArray(String[]::new))
            .build());
    sinks.add(sink);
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

  /** The last step of each insert that {@link #plan} planned, in the order of the inserts. */
  public List<Transformation<?>> transformations() {
    return transformations;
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
    return statements.explain();
  }

  /** Plans the job, ready to be submitted. Nothing is started, read or written. */
  public StreamGraph plan(StatementSet statements) {
    transformations =
        ((TableEnvironmentImpl) tables)
            .getPlanner()
            .translate(((StatementSetImpl<?>) statements).getOperations());
    return (StreamGraph)
        AbstractStreamTableEnvironmentImpl.lookupExecutor(
                Thread.currentThread().getContextClassLoader(), streams)
            .createPipeline(
                transformations, tables.getConfig().getConfiguration(), pipeline.name());
  }

  private static TableDescriptor.Builder descriptor(Schema schema, Map<String, String> options) {
    TableDescriptor.Builder descriptor =
        TableDescriptor.forConnector(requireNonNull(options.get("connector"))).schema(schema);
    options.forEach(descriptor::option);
    return descriptor;
  }
}
