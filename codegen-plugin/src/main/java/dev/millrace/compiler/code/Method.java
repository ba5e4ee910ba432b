package dev.millrace.compiler.code;

import dev.millrace.runtime.Job;
import dev.millrace.runtime.Relation;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A generated method. One that {@linkplain #readsParams reads params} takes the {@code Params}
 * record as well.
 */
public record Method(String name, List<Local> parameters, List<Statement> statements, Code result) {

  /**
   * A parameter or local variable.
   *
   * @param relation for a {@link Relation}, whose rows it holds
   */
  public record Local(Code.Variable variable, Class<?> type, @Nullable String relation) {
    public static final Local JOB = new Local(Code.Variable.JOB, Job.class, null);

    public static Local ofRelation(String variable, String relation) {
      // No name in a spec starts with '$', so this cannot be taken for one of the compiler's own.
      return new Local(new Code.Variable("$" + variable), Relation.class, relation);
    }
  }

  /** Evaluates some code, and keeps its value if there is a variable for it. */
  public record Statement(@Nullable Local local, Code code) {}

  public static Method returning(String name, List<Local> parameters, Code result) {
    return new Method(name, parameters, List.of(), result);
  }

  public Stream<Code> walk() {
    return Stream.concat(statements.stream().map(Statement::code), Stream.of(result))
        .flatMap(Code::walk);
  }

  public boolean readsParams() {
    return walk()
        .anyMatch(
            code ->
                code instanceof Code.ParamValue
                    || (code instanceof Code.Invoke invoke && invoke.method().readsParams()));
  }
}
