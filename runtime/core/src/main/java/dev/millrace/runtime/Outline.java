package dev.millrace.runtime;

import dev.millrace.runtime.wiring.Resources;
import java.util.List;

/**
 * Where a spec's sources, views and sinks are written. The build puts this in a resource beside the
 * pipeline's class, so that a comment added to a spec changes no Java.
 *
 * @param relations the sources and views
 */
public record Outline(List<Entry> relations, List<Entry> sinks) {
  /** What follows the name of the class in that of the resource. */
  public static final String SUFFIX = ".outline.json";

  /**
   * A source, view or sink.
   *
   * @param file its path in the project
   * @param keys those that make steps, in the order that they apply
   */
  public record Entry(String name, String file, int line, List<Key> keys) {}

  /** A key such as {@code group-by}. Each entry of {@code join} and {@code unnest} is one. */
  public record Key(String name, int line) {}

  /** An empty one for a pipeline that no spec was made into. */
  static Outline beside(Class<?> pipeline) {
    return Resources.exists(pipeline, SUFFIX)
        ? Resources.read(pipeline, SUFFIX, Outline.class)
        : new Outline(List.of(), List.of());
  }
}
