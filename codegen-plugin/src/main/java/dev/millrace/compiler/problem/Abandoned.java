package dev.millrace.compiler.problem;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gives up one piece of work, such as an expression or a view, while the rest goes on. */
public final class Abandoned extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final transient @Nullable Problem problem;

  Abandoned(@Nullable Problem problem) {
    super(problem == null ? null : problem.message(), null, false, false);
    this.problem = problem;
  }

  /** The cause has been reported already, and a second message would only follow from it. */
  public static Abandoned quietly() {
    return new Abandoned(null);
  }

  public Optional<Problem> problem() {
    return Optional.ofNullable(problem);
  }
}
