/**
 * Writes the rows that a job gave into its test file. Only the lists that were wrong are touched,
 * and their comments stay.
 */
@NullMarked
package dev.millrace.testkit.update;

import org.jspecify.annotations.NullMarked;
