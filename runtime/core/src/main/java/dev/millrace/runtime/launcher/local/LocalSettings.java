package dev.millrace.runtime.launcher.local;

import dev.millrace.runtime.PipelineInfo;
import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.state.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;
import org.apache.flink.configuration.ExternalizedCheckpointRetention;
import org.apache.flink.configuration.HeartbeatManagerOptions;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.SecurityOptions;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.configuration.WebOptions;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.runtime.util.EnvironmentInformation;
import org.apache.flink.util.DynamicCodeLoadingException;

/** The settings of the embedded Flink, sized for the process that it runs in. */
public final class LocalSettings {
  static final String LOOPBACK = "127.0.0.1";

  private static final long MEBIBYTE = 1 << 20;
  private static final long HEAP_PER_TASK = 256 * MEBIBYTE;

  private LocalSettings() {}

  /** What the spec and the command line may override. */
  public static Configuration defaults(PipelineInfo pipeline, Path stateFolder) {
    Configuration settings = new Configuration();
    // One task keeps a stream's rows in the order that they came in.
    long tasks = pipeline.isStreaming() ? 1 : Math.min(cores(), heap() / HEAP_PER_TASK);
    settings.set(CoreOptions.DEFAULT_PARALLELISM, (int) Math.max(1, tasks));
    if (pipeline.isStreaming()) {
      settings.set(
          CheckpointingOptions.CHECKPOINTS_DIRECTORY, StateFolder.checkpointsIn(stateFolder));
    }
    settings.set(RestOptions.BIND_PORT, "0");
    return settings;
  }

  /** What keeps a local run private and able to resume, whatever a spec says for its cluster. */
  public static Configuration fixed() {
    Configuration settings = new Configuration();
    settings.set(RestOptions.BIND_ADDRESS, LOOPBACK);
    settings.set(RestOptions.ADDRESS, LOOPBACK);
    settings.set(JobManagerOptions.BIND_HOST, LOOPBACK);
    settings.set(TaskManagerOptions.BIND_HOST, LOOPBACK);
    settings.set(TaskManagerOptions.HOST, LOOPBACK);
    settings.set(WebOptions.SUBMIT_ENABLE, false);
    settings.set(WebOptions.CANCEL_ENABLE, false);
    settings.set(HighAvailabilityOptions.HA_MODE, "NONE");
    // Nothing in one process can lose touch, but a laptop that slept would seem to have.
    settings.set(HeartbeatManagerOptions.HEARTBEAT_TIMEOUT, Duration.ofDays(365));
    settings.set(CheckpointingOptions.CREATE_CHECKPOINT_SUB_DIR, true);
    settings.set(
        CheckpointingOptions.EXTERNALIZED_CHECKPOINT_RETENTION,
        ExternalizedCheckpointRetention.RETAIN_ON_CANCELLATION);
    return settings;
  }

  /** Adds the sizes that are not set yet. Both kinds of memory are outside the heap. */
  static Configuration withMemory(Configuration settings, int slots) {
    Configuration all = new Configuration();
    // Sorts and hash tables take this page by page, and spill to disk when it is used up.
    all.set(
        TaskManagerOptions.MANAGED_MEMORY_SIZE,
        new MemorySize(Math.max(heap() / 2, slots * 128L * MEBIBYTE)));
    // This is allocated at once, so a small job should not wait for much of it.
    if (!settings.contains(TaskManagerOptions.NETWORK_MEMORY_MIN)) {
      all.set(
          TaskManagerOptions.NETWORK_MEMORY_MAX,
          new MemorySize(Math.min(heap() / 4, (32 + slots * 32L) * MEBIBYTE)));
    }
    all.set(SecurityOptions.DELEGATION_TOKENS_ENABLED, false);
    all.addAll(settings);
    return all;
  }

  /** A cluster has every state backend. Their native libraries are too large to always embed. */
  static void requireStateBackend(Configuration settings) throws IOException {
    String name = settings.get(StateBackendOptions.STATE_BACKEND).toLowerCase(Locale.ROOT);
    if (!List.of("rocksdb", "forst").contains(name)) {
      return;
    }
    try {
      StateBackendLoader.loadStateBackendFromConfig(
          settings, LocalSettings.class.getClassLoader(), null);
    } catch (DynamicCodeLoadingException e) {
      throw new UsageException(
          "a local run with the state backend '%s' needs the dependency org.apache.flink:flink-statebackend-%s:%s"
              .formatted(name, name, EnvironmentInformation.getVersion()));
    }
  }

  private static int cores() {
    return Runtime.getRuntime().availableProcessors();
  }

  private static long heap() {
    return Runtime.getRuntime().maxMemory();
  }
}
