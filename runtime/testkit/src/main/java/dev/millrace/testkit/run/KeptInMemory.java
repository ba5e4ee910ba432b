package dev.millrace.testkit.run;

import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.state.CheckpointStorageFactory;
import org.apache.flink.runtime.state.storage.JobManagerCheckpointStorage;

/** Keeps checkpoints off the disk. No setting lifts Flink's limit of 5 MiB on such a checkpoint. */
public final class KeptInMemory implements CheckpointStorageFactory<JobManagerCheckpointStorage> {
  @Override
  public JobManagerCheckpointStorage createFromConfig(ReadableConfig settings, ClassLoader loader) {
    return new JobManagerCheckpointStorage(Integer.MAX_VALUE);
  }
}
