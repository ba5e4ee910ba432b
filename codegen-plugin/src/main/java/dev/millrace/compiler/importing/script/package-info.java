/**
 * Turns a Flink SQL script into the spec that a person would write for it. Flink reads and
 * validates the statements, queries are lifted into a view's keys, and the compiler then judges the
 * draft.
 */
@NullMarked
package dev.millrace.compiler.importing.script;

import org.jspecify.annotations.NullMarked;
