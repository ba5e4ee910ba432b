/**
 * Turns workloads into races. A suite builds a user's project, starts the servers that it needs,
 * and knows each contestant's command.
 */
@NullMarked
package dev.millrace.benchmarks.suite;

import org.jspecify.annotations.NullMarked;
