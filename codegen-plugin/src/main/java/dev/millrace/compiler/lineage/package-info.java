/**
 * Finds the columns that each column is made of, and those that decide which rows there are. It
 * reads Flink's own tree of each view, so the keys of a spec and its SQL are traced alike.
 */
@NullMarked
package dev.millrace.compiler.lineage;

import org.jspecify.annotations.NullMarked;
