package dev.millrace.compiler.random;

/**
 * A column in scope.
 *
 * @param term how each language refers to it
 */
record Column(String name, Term term, Clock clock) {
  /** Whether a streaming job can keep time by a column. */
  enum Clock {
    NONE,
    PUNCTUAL,
    /** Some rows are late. The table {@code arrivals} has the watermark that each time met. */
    TARDY
  }

  static Column of(String name, Type type) {
    return new Column(name, new Term(type, name, name, false), Clock.NONE);
  }

  Type type() {
    return term.type();
  }

  String sql() {
    return term.sql();
  }

  boolean isTime() {
    return clock != Clock.NONE;
  }

  boolean isScalar() {
    return type() != Type.ARRAY;
  }

  boolean isWindowBound() {
    return name.equals("window_start") || name.equals("window_end");
  }

  Column with(Clock other) {
    return new Column(name, term, other);
  }

  Column calledBy(String spec, String sql) {
    return new Column(name, new Term(type(), spec, sql, false), clock);
  }
}
