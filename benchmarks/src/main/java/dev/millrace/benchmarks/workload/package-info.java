/**
 * What is timed: queries, their sizes and their generated data. Each suite lists its own in {@code
 * src/main/workloads}.
 */
@NullMarked
package dev.millrace.benchmarks.workload;

import org.jspecify.annotations.NullMarked;
