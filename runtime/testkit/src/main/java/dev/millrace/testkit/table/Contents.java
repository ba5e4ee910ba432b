package dev.millrace.testkit.table;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.flink.types.RowKind;

/** The table that changes add up to, with its rows in the order in which they came. */
public final class Contents<R> {
  private final Function<R, Object> identity;
  private final boolean isKeyed;
  private final Map<Long, R> rows = new LinkedHashMap<>();
  private final Map<Object, Deque<Long>> places = new HashMap<>();
  private long next;

  /**
   * Starts empty.
   *
   * @param identity what a row has in common with its retraction
   * @param isKeyed whether a row replaces one of the same identity
   */
  public Contents(Function<R, Object> identity, boolean isKeyed) {
    this.identity = identity;
    this.isKeyed = isKeyed;
  }

  public void apply(RowKind kind, R row) {
    boolean adds = kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER;
    Deque<Long> alike = places.computeIfAbsent(identity.apply(row), unused -> new ArrayDeque<>());
    if ((isKeyed || !adds) && !alike.isEmpty()) {
      rows.remove(alike.removeLast());
    }
    if (adds) {
      alike.add(next);
      rows.put(next++, row);
    }
  }

  public List<R> rows() {
    return List.copyOf(rows.values());
  }
}
