/**
 * Times whole processes in turns, and compares their rows. The figures are kept in a file, and
 * printed as tables.
 */
@NullMarked
package dev.millrace.benchmarks.race;

import org.jspecify.annotations.NullMarked;
