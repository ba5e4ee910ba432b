package dev.millrace.runtime.format;

import static org.assertj.core.api.Assertions.assertThat;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.DataException;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.DeploymentOptions;
import org.apache.flink.runtime.testutils.MiniClusterResourceConfiguration;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.apache.flink.test.junit5.MiniClusterExtension;
import org.apache.flink.types.Row;
import org.apache.flink.util.CloseableIterator;
import org.apache.flink.util.ExceptionUtils;

/** A job with no sinks of its own, for reading sources on a mini cluster. */
public record Reading(PipelineInfo info) implements Pipeline {
  public static MiniClusterExtension cluster() {
    return new MiniClusterExtension(
        new MiniClusterResourceConfiguration.Builder().setNumberSlotsPerTaskManager(3).build());
  }

  public static Job batch() {
    return open(PipelineInfo.batch("reading"), Map.of());
  }

  public static Job streaming() {
    return open(PipelineInfo.streaming("reading"), Map.of());
  }

  public static Job open(PipelineInfo info, Map<String, String> settings) {
    Configuration host = new Configuration();
    host.set(CoreOptions.DEFAULT_PARALLELISM, 3);
    host.set(DeploymentOptions.TARGET, "local");
    host.set(DeploymentOptions.ATTACHED, true);
    return Job.open(
        new Reading(info),
        Arguments.of(info, Arguments.NO_ENVIRONMENT, Map.of(), Map.of()),
        host,
        Configuration.fromMap(settings));
  }

  /** A schema from columns such as {@code "id INT"}. */
  public static Schema schema(String... columns) {
    Schema.Builder schema = Schema.newBuilder();
    for (String column : columns) {
      int space = column.indexOf(' ');
      schema.column(column.substring(0, space), column.substring(space + 1));
    }
    return schema.build();
  }

  public static List<String> rows(Table table) throws Exception {
    List<String> rows = new ArrayList<>();
    try (CloseableIterator<Row> result = table.execute().collect()) {
      result.forEachRemaining(row -> rows.add(row.toString()));
    }
    return rows;
  }

  /** The message of the failure that stops the job for good. */
  public static String failure(Table table) {
    Throwable thrown = org.assertj.core.api.Assertions.catchThrowable(() -> rows(table));
    assertThat(thrown).isNotNull();
    return ExceptionUtils.findSerializedThrowable(
            thrown, DataException.class, Reading.class.getClassLoader())
        .orElseThrow(() -> new AssertionError(thrown))
        .getMessage();
  }

  @Override
  public Settings settings(Arguments arguments) {
    return Settings.defaults();
  }

  @Override
  public StatementSet define(Job job) {
    return job.tables().createStatementSet();
  }
}
