package dev.millrace.compiler.lineage;

/** What is done with a column. The names are those of OpenLineage. */
public enum Role {
  IDENTITY,
  TRANSFORMATION,
  AGGREGATION,
  /** It parts or orders the rows of an {@code OVER} window or of a rank. */
  WINDOW,
  /** It chooses the rows that one aggregate function sees. */
  CONDITIONAL,
  FILTER,
  JOIN,
  GROUP_BY,
  SORT;

  /** Whether the column's value goes into the result. */
  public boolean isDirect() {
    return compareTo(AGGREGATION) <= 0;
  }

  /** The role of a column that has this one in a value, which then has another. */
  Role then(Role later) {
    if (!later.isDirect()) {
      return later;
    }
    return compareTo(later) >= 0 ? this : later;
  }
}
