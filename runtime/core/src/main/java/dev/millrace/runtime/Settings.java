package dev.millrace.runtime;

import dev.millrace.runtime.state.CachingRocksDb;
import java.time.Duration;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.table.api.config.ExecutionConfigOptions;
import org.apache.flink.table.api.config.OptimizerConfigOptions;
import org.apache.flink.table.api.config.TableConfigOptions;

/** The settings that a spec gives, and the defaults that Millrace adds under them. */
public final class Settings {
  private static final Duration DEFAULT_CHECKPOINT_INTERVAL = Duration.ofSeconds(10);
  private static final Duration DEFAULT_MAX_DELAY = Duration.ofMillis(200);

  private final Configuration chosen = new Configuration();
  private Duration maxDelay = DEFAULT_MAX_DELAY;
  private boolean checkpoints = true;

  private Settings() {}

  public static Settings defaults() {
    return new Settings();
  }

  public Settings timeZone(String zone) {
    chosen.set(TableConfigOptions.LOCAL_TIME_ZONE, zone);
    return this;
  }

  public Settings maxDelay(Duration delay) {
    maxDelay = delay;
    return this;
  }

  public Duration maxDelay() {
    return maxDelay;
  }

  public Settings checkpointEvery(Duration interval) {
    chosen.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, interval);
    return this;
  }

  public Settings checkpointDirectory(String directory) {
    chosen.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, directory);
    return this;
  }

  public Settings withoutCheckpoints() {
    checkpoints = false;
    return this;
  }

  /** A raw Flink setting. */
  public Settings flink(String key, String value) {
    chosen.setString(key, value);
    return this;
  }

  /** Layers, lowest first: Millrace's defaults, the host's, the spec's, the command line's. */
  public Configuration layered(
      PipelineInfo pipeline, Configuration host, Configuration commandLine) {
    Configuration all = new Configuration();
    all.set(PipelineOptions.NAME, pipeline.name());
    if (pipeline.isStreaming()) {
      all.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, DEFAULT_CHECKPOINT_INTERVAL);
      CachingRocksDb.addDefaults(all);
    } else {
      // A table of this size is sent to every task sooner than a large one is shuffled to meet it.
      all.set(OptimizerConfigOptions.TABLE_OPTIMIZER_BROADCAST_JOIN_THRESHOLD, 32L << 20);
    }
    // A stream that ends can be sorted whole. The build refuses that for one that does not.
    all.setString("__table.exec.sort.non-temporal.enabled__", "true");
    // Stamping rows with their event time fails for a NULL from an outer join, and for two times.
    all.set(
        ExecutionConfigOptions.TABLE_EXEC_SINK_ROWTIME_INSERTER,
        ExecutionConfigOptions.RowtimeInserter.DISABLED);
    all.addAll(host);
    // Results must not depend on where the job runs, so the host has no say in these two.
    all.set(TableConfigOptions.LOCAL_TIME_ZONE, "UTC");
    all.set(ExecutionOptions.RUNTIME_MODE, pipeline.mode());
    // Without this, Flink computes a relation again for each sink that it leads to.
    all.set(OptimizerConfigOptions.TABLE_OPTIMIZER_REUSE_OPTIMIZE_BLOCK_WITH_DIGEST_ENABLED, true);
    if (!checkpoints) {
      all.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    }
    all.addAll(chosen);
    all.addAll(commandLine);
    // Flink would refuse this, and has no other way to take an interval back.
    if (all.getOptional(CheckpointingOptions.CHECKPOINTING_INTERVAL)
        .filter(Duration::isZero)
        .isPresent()) {
      all.removeConfig(CheckpointingOptions.CHECKPOINTING_INTERVAL);
    }
    return all;
  }
}
