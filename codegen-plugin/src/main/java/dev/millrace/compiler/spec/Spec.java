package dev.millrace.compiler.spec;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.SourceFile;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One file or, once its includes are added, one pipeline.
 *
 * @param unreadable the names of params, functions and relations whose definitions had problems
 * @param isComplete false if a missing part of the spec may have defined any name
 */
public record Spec(
    SourceFile file,
    Text name,
    String description,
    int version,
    @Nullable At<Mode> mode,
    @Nullable Text timeZone,
    @Nullable Duration maxDelay,
    @Nullable CheckpointSpec checkpoint,
    List<Named> flink,
    List<Text> includes,
    Definitions definitions,
    List<SinkSpec> sinks,
    List<EnvironmentSpec> environments,
    Set<String> unreadable,
    boolean isComplete) {

  /** What an included file adds. */
  public record Definitions(
      List<ParamSpec> params, List<Named> functions, List<RelationSpec> relations) {}

  public Spec with(Definitions definitions, Set<String> unreadable, boolean isComplete) {
    return new Spec(
        file,
        name,
        description,
        version,
        mode,
        timeZone,
        maxDelay,
        checkpoint,
        flink,
        includes,
        definitions,
        sinks,
        environments,
        unreadable,
        isComplete);
  }

  /** Gives up for a name that is not defined, quietly if that follows from another problem. */
  public Abandoned undefined(String name, Problem problem) {
    return !isComplete || unreadable.contains(name) ? Abandoned.quietly() : problem.abandon();
  }
}
