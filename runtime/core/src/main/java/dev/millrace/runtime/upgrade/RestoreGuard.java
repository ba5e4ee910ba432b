package dev.millrace.runtime.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.millrace.runtime.UsageException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.ConfigOptions;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.checkpoint.MasterState;
import org.apache.flink.runtime.checkpoint.MasterTriggerRestoreHook;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.util.SerializedValue;
import org.jspecify.annotations.Nullable;

/**
 * Writes a job's inventory into each of its snapshots, and has the JobManager compare it when one
 * is restored. Ids make Flink refuse state that it cannot read. This also refuses state whose
 * meaning has changed, whoever starts the job.
 *
 * @param inventory as {@link Lock#text}
 */
public record RestoreGuard(String inventory, boolean acceptsChanges)
    implements MasterTriggerRestoreHook<String>, MasterTriggerRestoreHook.Factory {

  /** What {@code --accept-state-changes} sets. */
  public static final ConfigOption<Boolean> ACCEPT =
      ConfigOptions.key("millrace.accept-state-changes").booleanType().defaultValue(false);

  private static final String NAME = "millrace-inventory";

  /** Flink 2.2.1 takes hooks only from user functions, and an operator to carry one would cost. */
  public static void install(StreamGraph graph, Inventory inventory, boolean acceptsChanges) {
    try {
      SerializedValue<MasterTriggerRestoreHook.Factory[]> others =
          graph.getCheckpointingSettings().getMasterHooks();
      List<MasterTriggerRestoreHook.Factory> hooks = new ArrayList<>();
      if (others != null) {
        Collections.addAll(
            hooks, others.deserializeValue(Thread.currentThread().getContextClassLoader()));
      }
      hooks.add(new RestoreGuard(Lock.of(inventory).text(), acceptsChanges));
      FieldUtils.writeField(
          graph.getCheckpointingSettings(),
          "masterHooks",
          new SerializedValue<>(hooks.toArray(MasterTriggerRestoreHook.Factory[]::new)),
          true);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The inventory of the job that took a checkpoint or savepoint. */
  public static Inventory savedIn(String snapshot) throws IOException {
    for (MasterState state : SnapshotMetadata.read(snapshot).getMasterStates()) {
      if (state.name().equals(NAME)) {
        return read(new String(state.bytes(), UTF_8), "the state in " + snapshot);
      }
    }
    throw new UsageException("the state in " + snapshot + " was not saved by a Millrace job");
  }

  /**
   * Reads what a job has said of itself.
   *
   * @param what names the text in a message
   */
  public static Inventory read(String text, String what) {
    try {
      return Lock.parse(text).job();
    } catch (Lock.Unreadable e) {
      throw new UsageException(what + " " + e.getMessage());
    }
  }

  @Override
  @SuppressWarnings(
      "unchecked") // Flink asks for a hook of any type, and lets it serialize its own.
  public <V> MasterTriggerRestoreHook<V> create() {
    return (MasterTriggerRestoreHook<V>) this;
  }

  @Override
  public String getIdentifier() {
    return NAME;
  }

  @Override
  public CompletableFuture<String> triggerCheckpoint(
      long checkpoint, long time, Executor executor) {
    return CompletableFuture.completedFuture(inventory);
  }

  @Override
  public void restoreCheckpoint(long checkpoint, @Nullable String saved) {
    if (saved != null && !saved.equals(inventory)) {
      String what = "the saved state";
      var unused =
          Comparison.ofState(read(saved, what), read(inventory, "this job"))
              .permit(acceptsChanges, what, "start the version that saved it");
    }
  }

  @Override
  public SimpleVersionedSerializer<String> createCheckpointDataSerializer() {
    return new SimpleVersionedSerializer<>() {
      @Override
      public int getVersion() {
        return Inventory.FORMAT;
      }

      @Override
      public byte[] serialize(String text) {
        return text.getBytes(UTF_8);
      }

      @Override
      public String deserialize(int version, byte[] bytes) {
        return new String(bytes, UTF_8);
      }
    };
  }
}
