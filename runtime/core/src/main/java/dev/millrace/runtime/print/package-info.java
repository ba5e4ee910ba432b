/**
 * The connector behind {@code connector: print}. It writes each row after its sink's name, as
 * UTF-8.
 */
@NullMarked
package dev.millrace.runtime.print;

import org.jspecify.annotations.NullMarked;
