package dev.millrace.testkit.run;

import dev.millrace.runtime.launcher.console.Failure;
import java.util.function.UnaryOperator;

/** The job of a test has failed. The message is what {@code job run} would print. */
public final class JobFailed extends RuntimeException {
  private static final long serialVersionUID = 1L;

  JobFailed(Throwable cause) {
    super(new Failure(cause).describe(UnaryOperator.identity()), cause, false, false);
  }
}
