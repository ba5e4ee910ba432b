package dev.millrace.benchmarks.job;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;

/** Runs all of a script's inserts and queries as one job, as a hand-written program would. */
public final class FlinkSql {
  /** Marks an argument as an option of the sink for queries, rather than a setting of Flink. */
  public static final String SINK = "result.";

  private FlinkSql() {}

  /** Takes {@code run} or {@code explain}, a script, and any number of {@code key=value}. */
  public static void main(String[] arguments) throws Exception {
    Script script = Script.read(Path.of(arguments[1]));
    Map<String, String> settings = new HashMap<>(script.settings());
    Map<String, String> sink = new HashMap<>(Map.of("connector", "print"));
    for (String argument : List.of(arguments).subList(2, arguments.length)) {
      String[] pair = argument.split("=", 2);
      if (pair[0].startsWith(SINK)) {
        sink.put(pair[0].substring(SINK.length()), pair[1]);
      } else {
        settings.put(pair[0], pair[1]);
      }
    }
    int status = 0;
    try {
      StatementSet job = job(script, settings, sink);
      if (arguments[0].equals("explain")) {
        System.out.println(job.explain());
      } else {
        job.execute().await();
      }
    } catch (Exception e) {
      e.printStackTrace(System.err);
      status = 1;
    }
    // The embedded cluster's threads would keep the process for a while longer.
    System.exit(status);
  }

  private static StatementSet job(
      Script script, Map<String, String> settings, Map<String, String> sink) {
    TableEnvironment tables = TableEnvironment.create(Configuration.fromMap(settings));
    StatementSet job = tables.createStatementSet();
    for (String statement : script.statements()) {
      if (statement.startsWith("INSERT")) {
        job.addInsertSql(statement);
      } else if (Script.isQuery(statement)) {
        TableDescriptor.Builder result = TableDescriptor.forConnector(sink.get("connector"));
        sink.forEach(result::option);
        job.addInsert(result.build(), tables.sqlQuery(statement));
      } else {
        tables.executeSql(statement);
      }
    }
    return job;
  }
}
