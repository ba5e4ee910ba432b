/**
 * The {@code csv} format. It finds a file's header and delimiter, converts only the cells that the
 * plan reads, and writes text that reads back equal.
 */
@NullMarked
package dev.millrace.runtime.format.csv;

import org.jspecify.annotations.NullMarked;
