package dev.millrace.compiler;

import java.time.ZoneId;
import java.util.List;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.bridge.java.StreamStatementSet;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/**
 * An SQL script as Flink plans it with its default settings, in streaming mode, in UTC and on one
 * task.
 *
 * @param plan the optimized plan in Flink's words
 */
record StockJob(String plan, StreamGraph graph) {
  private static final String EXECUTION_PLAN = "== Optimized Execution Plan ==";

  /** The script ends in an insert, or in a query whose rows are printed as {@code result}. */
  static StockJob of(String script) {
    StreamExecutionEnvironment streams = new StreamExecutionEnvironment().setParallelism(1);
    StreamTableEnvironment tables = StreamTableEnvironment.create(streams);
    tables.getConfig().setLocalTimeZone(ZoneId.of("UTC"));
    List<String> statements = List.of(script.strip().split(";(\\R|$)"));
    statements.subList(0, statements.size() - 1).forEach(tables::executeSql);

    String last = statements.get(statements.size() - 1).strip();
    StreamStatementSet job = tables.createStatementSet();
    if (last.startsWith("INSERT")) {
      job.addInsertSql(last);
    } else {
      job.addInsert(
          TableDescriptor.forConnector("print").option("print-identifier", "result").build(),
          tables.sqlQuery(last));
    }
    String plans = job.explain();
    job.attachAsDataStream();
    return new StockJob(plans.substring(plans.indexOf(EXECUTION_PLAN)), streams.getStreamGraph());
  }
}
