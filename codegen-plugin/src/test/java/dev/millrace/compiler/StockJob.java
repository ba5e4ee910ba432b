package dev.millrace.compiler;

import dev.millrace.compiler.sql.Token;
import java.time.ZoneId;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.EnvironmentSettings;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamStatementSet;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/**
 * An SQL script as Flink plans it with its default settings, in UTC and on one task. It is a stream
 * unless the script sets batch mode.
 *
 * @param plan the optimized plan in Flink's words
 */
record StockJob(String plan, StreamGraph graph) {
  private static final String EXECUTION_PLAN = "== Optimized Execution Plan ==";
  private static final String BATCH = "SET 'execution.runtime-mode' = 'batch';\n";

  /**
   * All of a script's inserts and queries are one job. Queries are printed as {@code result},
   * {@code result_2} and so on.
   */
  static StockJob of(String script) {
    StreamExecutionEnvironment streams = new StreamExecutionEnvironment().setParallelism(1);
    StreamTableEnvironment tables =
        StreamTableEnvironment.create(
            streams,
            script.contains(BATCH)
                ? EnvironmentSettings.inBatchMode()
                : EnvironmentSettings.inStreamingMode());
    tables.getConfig().setLocalTimeZone(ZoneId.of("UTC"));

    StreamStatementSet job = tables.createStatementSet();
    int queries = 0;
    for (String statement : script.replace(BATCH, "").strip().split(";(\\R|$)", 0)) {
      String first = Token.split(statement).get(0).upper();
      if (first.equals("INSERT")) {
        job.addInsertSql(statement);
      } else if (first.matches("SELECT|WITH|VALUES|\\(")) {
        String name = ++queries == 1 ? "result" : "result_" + queries;
        job.addInsert(
            TableDescriptor.forConnector("print").option("print-identifier", name).build(),
            tables.sqlQuery(statement));
      } else {
        tables.executeSql(statement);
      }
    }
    String plans = job.explain();
    job.attachAsDataStream();
    return new StockJob(plans.substring(plans.indexOf(EXECUTION_PLAN)), streams.getStreamGraph());
  }
}
