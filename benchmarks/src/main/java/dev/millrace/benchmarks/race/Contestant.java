package dev.millrace.benchmarks.race;

import java.util.Locale;

/** The ways to run a query. */
public enum Contestant {
  /** A spec without tuning, through {@code bin/job}. */
  MILLRACE,
  /** Flink SQL with Flink's formats and settings, on the JVM's defaults. */
  STOCK,
  /** Stock with what an expert would set, on Millrace's JVM options. */
  TUNED,
  /** The limit of one machine, for batch queries. */
  DUCKDB;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
