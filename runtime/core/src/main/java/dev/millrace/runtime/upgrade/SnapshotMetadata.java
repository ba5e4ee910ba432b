package dev.millrace.runtime.upgrade;

import java.io.DataInputStream;
import java.io.IOException;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.metadata.CheckpointMetadata;
import org.apache.flink.runtime.state.filesystem.AbstractFsCheckpointStorageAccess;

/** Reads what a checkpoint or savepoint says of itself. */
public final class SnapshotMetadata {
  private SnapshotMetadata() {}

  public static CheckpointMetadata read(String path) throws IOException {
    try (DataInputStream in =
        new DataInputStream(
            AbstractFsCheckpointStorageAccess.resolveCheckpointPointer(path)
                .getMetadataHandle()
                .openInputStream())) {
      return Checkpoints.loadCheckpointMetadata(in, SnapshotMetadata.class.getClassLoader(), path);
    }
  }
}
