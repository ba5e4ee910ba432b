package dev.millrace.runtime.explain;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One box of a plan. All its text is plain, with each entry on one line.
 *
 * @param number from 1; a step's inputs have lower numbers
 * @param title such as "Read orders"
 * @param details what it reads, filters, joins or computes
 * @param inputs the numbers of the steps that it reads; for a join, left and then right
 * @param relations the sources and views that it comes from, first the one that {@code place} is
 *     in. A sink has the one that it reads.
 * @param sink the name of the sink, if it is one
 * @param emitsUpdates whether it changes or takes back rows that it has emitted; for a sink,
 *     whether it is given such changes
 * @param measure what it did in a profiled run
 */
public record Step(
    int number,
    Kind kind,
    String title,
    List<String> details,
    List<Integer> inputs,
    List<String> relations,
    @Nullable String sink,
    @Nullable Place place,
    boolean emitsUpdates,
    @Nullable State state,
    @Nullable Measure measure) {

  /** What a step is for. */
  public enum Kind {
    SCAN,
    VALUES,
    WATERMARK,
    /** Filters rows, computes columns, or both. */
    COMPUTE,
    /** Deals with bad or late rows, and may filter and compute as well. */
    SCREEN,
    SHUFFLE,
    JOIN,
    LOOKUP,
    UNNEST,
    LOCAL_AGGREGATE,
    AGGREGATE,
    WINDOW,
    OVER,
    RANK,
    DEDUPLICATE,
    SORT,
    MATCH,
    UNION,
    SINK,
    /** One that Millrace has no words for, so it has Flink's. */
    OTHER
  }

  /**
   * A line of a spec.
   *
   * @param file its path in the project
   */
  public record Place(String file, int line) {
    /** Such as {@code orders.yaml:12}. */
    @Override
    public String toString() {
      return file.substring(file.lastIndexOf('/') + 1) + ":" + line;
    }
  }

  /**
   * What a step did, in all its tasks together.
   *
   * @param rows those that it emitted or, for a sink, took
   */
  public record Measure(long rows, Duration busy) {}

  public Step with(Measure measured) {
    return new Step(
        number,
        kind,
        title,
        details,
        inputs,
        relations,
        sink,
        place,
        emitsUpdates,
        state,
        measured);
  }
}
