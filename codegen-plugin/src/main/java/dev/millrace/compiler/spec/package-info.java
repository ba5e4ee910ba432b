/**
 * A spec as its author wrote it, with the place of every word. Its shape has been checked, but no
 * name in it has been looked up.
 */
@NullMarked
package dev.millrace.compiler.spec;

import org.jspecify.annotations.NullMarked;
