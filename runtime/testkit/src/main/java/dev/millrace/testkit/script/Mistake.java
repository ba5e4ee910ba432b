package dev.millrace.testkit.script;

/** A test that cannot be run as it is written. */
public final class Mistake extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  private final String problem;
  private final String hint;

  public Mistake(String problem, String hint) {
    super(hint.isEmpty() ? problem : problem + "; " + hint);
    this.problem = problem;
    this.hint = hint;
  }

  public String problem() {
    return problem;
  }

  /** What to do about it, or nothing. */
  public String hint() {
    return hint;
  }
}
