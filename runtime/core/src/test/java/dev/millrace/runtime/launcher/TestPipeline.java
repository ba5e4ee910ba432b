package dev.millrace.runtime.launcher;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Functions;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Settings;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.Sql;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;

/** Numbers from 1 to the param {@code last}, with a query over them for each sink. */
record TestPipeline(PipelineInfo info, int rowsPerSecond, List<Output> outputs)
    implements Pipeline {
  static final Param<Long> LAST =
      Param.of("last", Long.class, DataTypes.BIGINT()).withDefault("10");
  static final Param<String> PASSWORD =
      Param.of("password", String.class, DataTypes.STRING()).secret();

  record Output(String name, String query, Function<Arguments, Endpoint> endpoint) {}

  static TestPipeline batch(String name) {
    return new TestPipeline(
        PipelineInfo.batch(name).withParams(LAST, PASSWORD), 1 << 30, List.of());
  }

  static TestPipeline streaming(String name, int rowsPerSecond) {
    return new TestPipeline(
        PipelineInfo.streaming(name).withParams(LAST, PASSWORD), rowsPerSecond, List.of());
  }

  TestPipeline printing(String sink, String query) {
    return writing(sink, query, arguments -> Endpoint.of("print"));
  }

  TestPipeline writing(String sink, String query, Function<Arguments, Endpoint> endpoint) {
    List<Output> all = new ArrayList<>(outputs);
    all.add(new Output(sink, query, endpoint));
    return new TestPipeline(info, rowsPerSecond, all);
  }

  @Override
  public Settings settings(Arguments arguments) {
    return info.isStreaming()
        ? Settings.defaults().checkpointEvery(Duration.ofMillis(100)).maxDelay(Duration.ZERO)
        : Settings.defaults();
  }

  @Override
  public StatementSet define(Job job) {
    Functions.register(job.tables(), "trouble", Trouble.class);
    Table numbers =
        job.source(
            "numbers",
            Schema.newBuilder().column("n", DataTypes.BIGINT()).build(),
            Endpoint.of("datagen")
                .option("rows-per-second", Integer.toString(rowsPerSecond))
                .option("number-of-rows", job.arguments().text(LAST))
                .option("fields.n.kind", "sequence")
                .option("fields.n.start", "1")
                .option("fields.n.end", job.arguments().text(LAST)));
    StatementSet statements = job.tables().createStatementSet();
    for (Output output : outputs) {
      Table rows = Sql.query(output.query()).with("numbers", numbers).table();
      Schema schema =
          Schema.newBuilder()
              .fromRowDataType(rows.getResolvedSchema().toPhysicalRowDataType())
              .build();
      Sink sink = Sink.of(output.name(), schema, output.endpoint().apply(job.arguments()));
      statements.addInsert(job.sink(sink), rows);
    }
    return statements;
  }
}
