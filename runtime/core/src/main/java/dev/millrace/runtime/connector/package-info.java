/**
 * Turns a spec's sources and sinks into the options of Flink tables. It is the one place that knows
 * which of Millrace's own connectors and formats stand behind the names that a spec uses.
 */
@NullMarked
package dev.millrace.runtime.connector;

import org.jspecify.annotations.NullMarked;
