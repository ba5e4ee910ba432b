package dev.millrace.compiler.lower;

/** A relation that a view takes, and how it takes it. */
public record Input(String relation, Access access) {
  /** The ways to take a relation. */
  public enum Access {
    ROWS,
    /** Row by row from the connector, so it is not shared with anything that scans it. */
    LOOKUP,
    /** Every version of each row, as they were before {@code deduplicate} kept the last. */
    VERSIONS
  }
}
