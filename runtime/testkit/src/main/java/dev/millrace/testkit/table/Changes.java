package dev.millrace.testkit.table;

import org.apache.flink.table.connector.ChangelogMode;
import org.apache.flink.types.RowKind;

/** The kinds of rows that a source gives. */
public enum Changes {
  INSERTS,
  /** New rows for a key, and deletions of a key. */
  UPSERTS,
  ALL;

  ChangelogMode mode() {
    return switch (this) {
      case INSERTS -> ChangelogMode.insertOnly();
      case UPSERTS ->
          ChangelogMode.newBuilder()
              .addContainedKind(RowKind.UPDATE_AFTER)
              .addContainedKind(RowKind.DELETE)
              .build();
      case ALL -> ChangelogMode.all();
    };
  }
}
