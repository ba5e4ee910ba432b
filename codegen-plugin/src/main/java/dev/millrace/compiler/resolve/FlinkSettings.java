package dev.millrace.compiler.resolve;

import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.BatchExecutionOptions;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigUtils;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MetricOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions;

/** The settings of Flink's core that a job can have, as its option classes declare them. */
final class FlinkSettings {
  static final Map<String, ConfigOption<?>> BY_KEY =
      declaredIn(
          ExecutionConfigOptions.class,
          OptimizerConfigOptions.class,
          TableConfigOptions.class,
          CoreOptions.class,
          PipelineOptions.class,
          ExecutionOptions.class,
          BatchExecutionOptions.class,
          CheckpointingOptions.class,
          StateBackendOptions.class,
          StateRecoveryOptions.class,
          RestartStrategyOptions.class,
          TaskManagerOptions.class,
          JobManagerOptions.class,
          MetricOptions.class);

  private FlinkSettings() {}

  private static Map<String, ConfigOption<?>> declaredIn(Class<?>... classes) {
    Map<String, ConfigOption<?>> options = new HashMap<>();
    for (Class<?> owner : classes) {
      for (ConfigOption<?> option : ConfigUtils.getAllConfigOptions(owner)) {
        options.put(option.key(), option);
        option.fallbackKeys().forEach(older -> options.putIfAbsent(older.getKey(), option));
      }
    }
    return Map.copyOf(options);
  }
}
