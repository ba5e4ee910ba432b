/**
 * Lowers sources, views and sinks to code, a class for each key. Each step is run on a real Flink
 * table as it is lowered, which checks it and gives the types for the next.
 */
@NullMarked
package dev.millrace.compiler.lower;

import org.jspecify.annotations.NullMarked;
