/**
 * Runs a test's job on a cluster that all tests share, and takes it through the steps. A checkpoint
 * after each step shows that every operator has done with it.
 */
@NullMarked
package dev.millrace.testkit.run;

import org.jspecify.annotations.NullMarked;
