package dev.millrace.runtime.files;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.IfExists;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.Sink;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;

/** A pipeline that writes one query to one file sink. */
record Copy(PipelineInfo info, String query, Endpoint endpoint, UnaryOperator<Sink> sinkKeys) {
  static Copy batch(String query, Endpoint endpoint, IfExists ifExists, String... partitionBy) {
    return new Copy(
        PipelineInfo.batch("copy"),
        query,
        endpoint,
        sink -> sink.ifExists(ifExists).partitionBy(partitionBy));
  }

  static Copy streaming(String query, Endpoint endpoint, String... partitionBy) {
    return new Copy(
        PipelineInfo.streaming("copy"), query, endpoint, sink -> sink.partitionBy(partitionBy));
  }

  static Endpoint files(Object path, String format) {
    return Endpoint.of("filesystem").format(format).option("path", path.toString());
  }

  /** A job that is declared and planned, and not yet checked or started. */
  record Planned(Job job, StreamGraph graph) {}

  /** The query may read {@code numbers}, whose one column is {@code n}. */
  Planned plan(Settings settings, Endpoint numbers) {
    Pipeline pipeline =
        new Pipeline() {
          @Override
          public PipelineInfo info() {
            return info;
          }

          @Override
          public Settings settings(Arguments arguments) {
            return settings.flink("parallelism.default", "2");
          }

          @Override
          public StatementSet define(Job job) {
            Schema schema = Schema.newBuilder().column("n", DataTypes.INT()).build();
            job.tables().createTemporaryView("numbers", job.source("numbers", schema, numbers));
            job.tables().createTemporarySystemFunction("fail_once", FileSinkTest.FailOnce.class);
            Table rows = job.tables().sqlQuery(query);
            Schema columns =
                Schema.newBuilder()
                    .fromRowDataType(rows.getResolvedSchema().toSinkRowDataType())
                    .build();
            String sink = job.sink(sinkKeys.apply(Sink.of("out", columns, endpoint)));
            return job.tables().createStatementSet().addInsert(sink, rows);
          }
        };
    Arguments arguments = Arguments.of(info, Arguments.NO_ENVIRONMENT, Map.of(), Map.of());
    Job job = Job.open(pipeline, arguments, new Configuration(), new Configuration());
    return new Planned(job, job.plan(pipeline.define(job)));
  }

  Planned plan() {
    return plan(Settings.defaults(), sequence(5000));
  }

  static Endpoint sequence(int last) {
    return Endpoint.of("datagen")
        .option("number-of-rows", Integer.toString(last))
        .option("rows-per-second", "1000000")
        .option("fields.n.kind", "sequence")
        .option("fields.n.start", "1")
        .option("fields.n.end", Integer.toString(last));
  }
}
