package dev.millrace.runtime.state;

import java.io.IOException;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.IllegalConfigurationException;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateBackendOptions;
import org.apache.flink.configuration.StateChangelogOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.state.AbstractKeyedStateBackend;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.apache.flink.runtime.state.OperatorStateBackend;
import org.apache.flink.runtime.state.StateBackend;
import org.apache.flink.runtime.state.StateBackendFactory;
import org.apache.flink.runtime.state.StateBackendLoader;
import org.apache.flink.util.DynamicCodeLoadingException;

/** Makes Flink's RocksDB backend, with a cache before it. Flink loads this class by its name. */
public final class CachingRocksDb implements StateBackendFactory<StateBackend> {
  /** The most heap that a job's caches take in one process. Zero turns them off. */
  public static final ConfigOption<MemorySize> SIZE =
      ConfigOptions.key("millrace.state-cache.size").memoryType().noDefaultValue();

  private static final String ROCKSDB = StateBackendLoader.ROCKSDB_STATE_BACKEND_NAME;
  private static final int DEFAULT_SHARE_OF_HEAP = 32;

  /** Sets what RocksDB is faster with. State on the heap heeds none of it. */
  public static void addDefaults(Configuration settings) {
    settings.setString("state.backend.rocksdb.use-bloom-filter", "true");
    settings.setString(
        "state.backend.rocksdb.options-factory",
        CachingRocksDb.class.getPackageName() + ".FilteredMemoryTables");
    settings.setString(
        "state.backend.rocksdb.compression.per.level",
        "NO_COMPRESSION;NO_COMPRESSION;LZ4_COMPRESSION");
    settings.set(CheckpointingOptions.INCREMENTAL_CHECKPOINTS, true);
  }

  /** Has a job use the cache, if its settings choose RocksDB. */
  public static void install(Configuration job) {
    if (job.get(StateBackendOptions.STATE_BACKEND).equalsIgnoreCase(ROCKSDB)) {
      job.set(StateBackendOptions.STATE_BACKEND, CachingRocksDb.class.getName());
    }
  }

  @Override
  public StateBackend createFromConfig(ReadableConfig config, ClassLoader classes)
      throws IOException {
    Configuration plain =
        Configuration.fromMap(config.toMap()).set(StateBackendOptions.STATE_BACKEND, ROCKSDB);
    long allowance =
        config
            .getOptional(SIZE)
            .map(MemorySize::getBytes)
            .orElse(Runtime.getRuntime().maxMemory() / DEFAULT_SHARE_OF_HEAP);
    try {
      StateBackend rocksDb = StateBackendLoader.loadStateBackendFromConfig(plain, classes, null);
      return allowance == 0 || config.get(StateChangelogOptions.ENABLE_STATE_CHANGE_LOG)
          ? rocksDb
          : new Cached(rocksDb, allowance);
    } catch (DynamicCodeLoadingException e) {
      throw new IllegalConfigurationException("Flink cannot load RocksDB", e);
    }
  }

  private record Cached(StateBackend rocksDb, long allowance) implements StateBackend {
    @Override
    public <K> CheckpointableKeyedStateBackend<K> createKeyedStateBackend(
        KeyedStateBackendParameters<K> parameters) throws Exception {
      return new CachingBackend<>(
          (AbstractKeyedStateBackend<K>) rocksDb.createKeyedStateBackend(parameters), allowance);
    }

    @Override
    public OperatorStateBackend createOperatorStateBackend(
        OperatorStateBackendParameters parameters) throws Exception {
      return rocksDb.createOperatorStateBackend(parameters);
    }

    @Override
    public String getName() {
      return rocksDb.getName();
    }

    @Override
    public boolean useManagedMemory() {
      return rocksDb.useManagedMemory();
    }

    @Override
    public boolean supportsNoClaimRestoreMode() {
      return rocksDb.supportsNoClaimRestoreMode();
    }

    @Override
    public boolean supportsSavepointFormat(SavepointFormatType format) {
      return rocksDb.supportsSavepointFormat(format);
    }
  }
}
