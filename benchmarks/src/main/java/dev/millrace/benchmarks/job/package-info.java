/**
 * What runs inside the timed processes: the peers' programs, and the sink and the listener that all
 * contestants share. It is packed as a jar of its own, and runs without Millrace.
 */
@NullMarked
package dev.millrace.benchmarks.job;

import org.jspecify.annotations.NullMarked;
