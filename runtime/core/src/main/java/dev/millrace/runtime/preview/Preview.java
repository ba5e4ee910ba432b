package dev.millrace.runtime.preview;

import static java.util.Objects.requireNonNull;

import dev.millrace.runtime.explain.Words;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/**
 * Takes a view's rows from a running job, and prints the first of them. Where the input ends, that
 * is the final table; where it does not, they are the changes as they come.
 */
public final class Preview implements AutoCloseable {
  private static final Map<String, Preview> OPEN = new ConcurrentHashMap<>();

  private final String id = UUID.randomUUID().toString();
  private final int limit;
  private final PrintStream out;
  private final List<List<@Nullable String>> waiting = new ArrayList<>();

  /** How often each row is in a table that is updated. */
  private final Map<List<@Nullable String>, Integer> table = new LinkedHashMap<>();

  private RowType columns = new RowType(List.of());
  private boolean isUpdating;
  private boolean isEndless;
  private @Nullable Grid grid;
  private long taken;

  public Preview(int limit, PrintStream out) {
    this.limit = limit;
    this.out = out;
    OPEN.put(id, this);
  }

  static Preview withId(String id) {
    return requireNonNull(OPEN.get(id), "a preview runs only inside 'job run'");
  }

  String id() {
    return id;
  }

  synchronized void expect(RowType rows) {
    columns = rows;
  }

  /** Says, before the job starts, whether its rows are updated, and whether a source never ends. */
  public synchronized void expect(boolean updates, boolean endless) {
    isUpdating = updates;
    isEndless = endless;
  }

  synchronized void take(RowKind kind, List<@Nullable String> cells) {
    if (isUpdating && !isEndless) {
      int change = kind == RowKind.INSERT || kind == RowKind.UPDATE_AFTER ? 1 : -1;
      table.merge(cells, change, (had, more) -> had + more == 0 ? null : had + more);
    } else if (!hasEnough()) {
      List<@Nullable String> line = new ArrayList<>(cells);
      if (isUpdating) {
        line.add(0, kind.shortString());
      }
      waiting.add(line);
      // Ending on the old half of an update would show a row as gone.
      taken += kind == RowKind.UPDATE_BEFORE ? 0 : 1;
    }
  }

  public synchronized boolean hasEnough() {
    return taken >= limit;
  }

  /**
   * Prints what a stream has brought since the last call. Other rows wait, to be aligned at once.
   */
  public synchronized void showNews() {
    if (isEndless && !waiting.isEmpty()) {
      print();
    }
  }

  /** Prints the rest, and returns a few words on what has been shown. */
  public synchronized String finish(boolean isComplete) {
    long rows = table.values().stream().mapToLong(times -> Math.max(0, times)).sum();
    table.entrySet().stream()
        .flatMap(row -> Collections.nCopies(Math.max(0, row.getValue()), row.getKey()).stream())
        .limit(limit)
        .forEach(waiting::add);
    print();
    String more = "; --limit N shows more";
    if (isUpdating && !isEndless) {
      String when = isComplete ? ", after all updates" : ", as they stood when the job ended";
      return rows > limit
          ? limit + " of " + Words.count(rows, "row") + when + more
          : Words.count(rows, "row") + when;
    }
    String shown = Words.count(taken, isUpdating ? "change" : "row");
    if (hasEnough()) {
      return "the first " + shown + more;
    }
    return isComplete ? shown : shown + " until the job ended";
  }

  /** Whether there is nothing to show. */
  public synchronized boolean isEmpty() {
    return taken == 0 && table.isEmpty();
  }

  @Override
  public void close() {
    OPEN.remove(id);
  }

  private void print() {
    if (grid == null) {
      grid = new Grid(columns, isUpdating && isEndless);
    }
    grid.lines(waiting).forEach(out::println);
    waiting.clear();
  }
}
