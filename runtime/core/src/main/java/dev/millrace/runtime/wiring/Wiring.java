package dev.millrace.runtime.wiring;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The parts of a pipeline, and the generated methods that make them.
 *
 * @param parts each after those that it reads
 */
public record Wiring(
    String pipeline,
    String className,
    boolean streaming,
    List<String> environments,
    List<Value> params,
    List<Part> parts,
    List<Outlet> sinks) {

  /** Follows the name of the pipeline's class in that of the resource. */
  public static final String SUFFIX = ".wiring.json";

  /**
   * A param.
   *
   * @param defaultIn the environments that have a default of their own, with an empty name for all
   * @param standIn a value that will do where only connectors and settings read the param
   * @param inLogic whether an expression reads it
   */
  public record Value(
      String name,
      String type,
      List<String> defaultIn,
      String standIn,
      boolean inLogic,
      boolean secret) {}

  /**
   * A source or view.
   *
   * @param uses its inputs, each as often as it names it
   * @param key the columns that tell its rows apart over time
   * @param narrowedTo the columns that the pipeline's job computes, or none if it computes all
   */
  public record Part(
      String name,
      String className,
      String method,
      List<Slot> columns,
      List<Use> uses,
      List<String> key,
      @Nullable String eventTime,
      List<Trait> traits,
      List<String> narrowedTo) {

    public boolean is(Trait trait) {
      return traits.contains(trait);
    }
  }

  /** What is so of a source or view. */
  public enum Trait {
    SOURCE,
    /** Its connector gives updates and deletions. */
    CHANGES,
    /** Its connector gives an update without the old row. */
    UPSERTS,
    /** Its format reads text. */
    TEXTUAL,
    /** It emits its rows in an order that the spec names. */
    SORTED,
    /** It can send rows to {@code rejects}. */
    REJECTS,
    /** The pipeline's job computes it once for all its readers. */
    SHARED,
    /** The pipeline's job plans it by itself, since it keeps state. */
    KEPT
  }

  /**
   * A column.
   *
   * @param type in SQL
   * @param computed whether the job fills it in, so that rows do not bring it
   */
  public record Slot(String name, String type, boolean computed) {}

  /**
   * An input of a view.
   *
   * @param apart whether the view's steps must not be moved ahead of the input's
   * @param through the methods of the job that the rows pass on their way, in that order
   */
  public record Use(String relation, Access access, boolean apart, List<String> through) {}

  /** How a view takes an input. */
  public enum Access {
    ROWS,
    LOOKUP,
    VERSIONS
  }

  /** A sink, and the method of the pipeline's class that gives its insert. */
  public record Outlet(String name, String from, String method, List<Slot> columns) {}

  public static Wiring beside(Class<?> pipeline) {
    return Resources.read(pipeline, SUFFIX, Wiring.class);
  }

  public Optional<Part> part(String name) {
    return parts.stream().filter(part -> part.name().equals(name)).findFirst();
  }

  public Optional<Outlet> sink(String name) {
    return sinks.stream().filter(sink -> sink.name().equals(name)).findFirst();
  }
}
