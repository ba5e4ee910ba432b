/**
 * Turns the text of an expression into a typed tree whose names are known. The tree can be written
 * as SQL and, nearly always, as Table API calls.
 */
@NullMarked
package dev.millrace.compiler.expression;

import org.jspecify.annotations.NullMarked;
