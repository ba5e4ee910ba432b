/**
 * The source behind {@code connector: filesystem} for Millrace's own formats. It cuts large files
 * at record boundaries, so that readers share them and still know their line numbers.
 */
@NullMarked
package dev.millrace.runtime.format.file;

import org.jspecify.annotations.NullMarked;
