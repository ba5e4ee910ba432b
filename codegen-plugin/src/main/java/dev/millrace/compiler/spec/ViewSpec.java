package dev.millrace.compiler.spec;

import dev.millrace.compiler.problem.Location;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entry of {@code views}. */
public record ViewSpec(
    Text name,
    String description,
    Body body,
    ChecksSpec checks,
    @Nullable At<Late> late,
    @Nullable Duration stateTtl,
    @Nullable Text renamedFrom)
    implements RelationSpec {

  /** What becomes of rows that arrive too late for a view. */
  public enum Late {
    REJECT,
    DROP
  }

  /** What a view computes. */
  public sealed interface Body permits Query, Union, Steps {}

  /** The {@code sql} key. */
  public record Query(Text sql) implements Body {}

  /** The {@code union} key. */
  public record Union(List<Text> inputs) implements Body {}

  /** {@code from} and the keys that go with it, in the order that they apply. */
  public record Steps(
      Text from,
      @Nullable Text alias,
      List<JoinSpec> joins,
      List<Unnest> unnests,
      @Nullable Text where,
      @Nullable Deduplicate deduplicate,
      @Nullable WindowSpec window,
      @Nullable Grouping grouping,
      @Nullable Text having,
      List<Item> select,
      List<Text> except,
      @Nullable Location distinct,
      @Nullable Top top,
      List<Text> orderBy,
      @Nullable At<Integer> limit)
      implements Body {}

  /** The {@code unnest} key. */
  public record Unnest(Text of, List<Text> as, boolean keepEmpty) {}

  /** The {@code deduplicate} key. */
  public record Deduplicate(
      Location location, List<Text> key, boolean keepLast, @Nullable Text by) {}

  /** The keys that group rows and aggregate them. */
  public record Grouping(Location location, List<Item> keys, List<Named> aggregates) {}

  /** The {@code top} key. */
  public record Top(
      Location location, int n, List<Text> per, List<Text> orderBy, @Nullable Text rank) {}
}
