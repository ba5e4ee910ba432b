package dev.millrace.benchmarks.workload;

import java.nio.file.Path;
import java.util.Locale;

/** Queries that stand in one folder and read the same tables. */
public enum Family {
  TPCDS("benchmarks/src/main/queries/tpcds", "_tables"),
  NEXMARK("codegen-plugin/src/test/nexmark", "_nexmark"),
  SCORES("benchmarks/src/main/queries/scores", "_scores"),
  FEATURES("benchmarks/src/main/queries/features", "_nexmark");

  private final String folder;
  private final String tables;

  Family(String folder, String tables) {
    this.folder = folder;
    this.tables = tables;
  }

  static Family named(String name) {
    return valueOf(name.toUpperCase(Locale.ROOT));
  }

  /** The family whose tables and data this one's queries read. */
  Family owner() {
    return this == FEATURES ? NEXMARK : this;
  }

  Path file(Path checkout, String name) {
    return checkout.resolve(folder).resolve(name);
  }

  Path tables(Path checkout, String extension) {
    return owner().file(checkout, tables + extension);
  }
}
