/**
 * Turns a spec's sources and sinks into the options of Flink tables, with Millrace's own
 * connectors, formats and defaults behind the names that a spec uses. It also checks their servers
 * and lookups, and mends how they fail.
 */
@NullMarked
package dev.millrace.runtime.connector;

import org.jspecify.annotations.NullMarked;
