/**
 * Measures how long a test of a pipeline takes. The same test is also written by hand, with a mini
 * cluster of its own.
 */
@NullMarked
package dev.millrace.benchmarks.tests;

import org.jspecify.annotations.NullMarked;
