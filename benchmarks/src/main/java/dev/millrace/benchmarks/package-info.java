/**
 * Times Millrace against hand-written Flink SQL and DuckDB. It uses only what users do: the Maven
 * goals and {@code bin/job}.
 */
@NullMarked
package dev.millrace.benchmarks;

import org.jspecify.annotations.NullMarked;
