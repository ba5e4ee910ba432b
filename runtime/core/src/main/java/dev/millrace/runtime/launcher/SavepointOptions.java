package dev.millrace.runtime.launcher;

import dev.millrace.runtime.UsageException;
import dev.millrace.runtime.launcher.cluster.Cluster;
import java.util.Optional;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What the commands take that stop a job with a savepoint. */
final class SavepointOptions {
  @Option(
      names = "--savepoint-dir",
      paramLabel = "URI",
      description =
          "Where the savepoint goes. Default: the cluster's choice, or beside the checkpoints.")
  @Nullable String directory;

  /** Returns the savepoint's path. */
  String stop(Cluster cluster, JobID job, String name) {
    return cluster.stopWithSavepoint(
        job,
        Optional.ofNullable(directory)
            .or(() -> cluster.settings().getOptional(CheckpointingOptions.SAVEPOINT_DIRECTORY))
            .or(
                () ->
                    cluster
                        .lastCheckpoint(job)
                        .map(path -> path.substring(0, path.lastIndexOf('/'))))
            .orElseThrow(
                () ->
                    new UsageException(
                        "the cluster names no directory for savepoints, and %s has no checkpoint to put one beside; give --savepoint-dir"
                            .formatted(name))));
  }
}
