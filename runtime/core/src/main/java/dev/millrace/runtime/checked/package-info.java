/**
 * The functions that generated code calls where Flink's own would overflow, truncate or guess. Each
 * gives the right value or stops the job, and works on Flink's internal data classes.
 */
@NullMarked
package dev.millrace.runtime.checked;

import org.jspecify.annotations.NullMarked;
