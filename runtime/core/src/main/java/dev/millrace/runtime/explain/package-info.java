/**
 * A job's physical plan as numbered steps in plain words, with the views and lines that they come
 * from. It reads the descriptions that Flink gives its steps, which both modes have.
 */
@NullMarked
package dev.millrace.runtime.explain;

import org.jspecify.annotations.NullMarked;
