package dev.millrace.runtime.plan;

import java.util.function.Supplier;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.table.api.TableConfig;
import org.apache.flink.table.api.TableException;
import org.apache.flink.table.api.config.ExecutionConfigOptions;

/**
 * Keeps a batch job from comparing each row with every other where it has a key to join on. Flink
 * 2.2.1 does that when it expects one side to have a single row, as it does after an anti join.
 */
final class NestedLoops {
  private static final ConfigOption<String> DISABLED =
      ExecutionConfigOptions.TABLE_EXEC_DISABLED_OPERATORS;

  private NestedLoops() {}

  /** Plans without such joins, or with them if one of the job's joins has no key. */
  static <T> T avoid(TableConfig config, Supplier<T> planning) {
    if (!config.getOptional(DISABLED).orElse("").isEmpty()) {
      return planning.get();
    }
    config.set(DISABLED, "NestedLoopJoin");
    try {
      return planning.get();
    } catch (TableException noPlan) {
      // The planner copies each setting to the layer below, so removing it would not do.
      config.set(DISABLED, "");
      return planning.get();
    } finally {
      config.set(DISABLED, "");
    }
  }
}
