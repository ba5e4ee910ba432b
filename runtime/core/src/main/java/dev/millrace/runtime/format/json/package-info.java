/**
 * The {@code json} format, on Jackson's streaming parser, which skips the fields that the plan does
 * not read. CSV cells with nested values are JSON too, and use the same code.
 */
@NullMarked
package dev.millrace.runtime.format.json;

import org.jspecify.annotations.NullMarked;
