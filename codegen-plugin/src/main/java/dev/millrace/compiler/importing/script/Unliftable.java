package dev.millrace.compiler.importing.script;

/** Says that a view's keys cannot say a query, which then stays SQL. */
final class Unliftable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unliftable() {
    super(null, null, false, false);
  }

  static void unless(boolean isLiftable) {
    if (!isLiftable) {
      throw new Unliftable();
    }
  }
}
