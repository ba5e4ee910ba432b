/**
 * Flink's own SQL parser and validator, put to work on the expressions and queries of a spec. It
 * knows SQL, and nothing of YAML or of generated Java.
 */
@NullMarked
package dev.millrace.compiler.sql;

import org.jspecify.annotations.NullMarked;
