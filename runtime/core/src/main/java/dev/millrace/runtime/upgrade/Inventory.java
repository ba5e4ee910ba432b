package dev.millrace.runtime.upgrade;

import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * All that the next version of a job is compared with. It holds no secret.
 *
 * @param version the pipeline's own
 * @param mode "batch" or "streaming"
 * @param flink the release, such as "2.2"
 * @param maxParallelism into how many parts keyed state is cut
 * @param state sorted by owner
 */
public record Inventory(
    String pipeline,
    int version,
    String mode,
    String flink,
    int maxParallelism,
    SortedMap<String, SinkShape> sinks,
    List<Piece> state) {

  /** The version of the text that holds inventories, in lock files and in saved state. */
  public static final int FORMAT = 1;

  /** Whether any view keeps state. */
  public boolean hasStatefulViews() {
    return state.stream().anyMatch(piece -> piece.owner().kind() == Owner.Kind.VIEW);
  }

  Owner self() {
    return new Owner(Owner.Kind.PIPELINE, pipeline);
  }

  Optional<Piece> withId(String id) {
    return state.stream().filter(piece -> piece.id().equals(id)).findFirst();
  }
}
