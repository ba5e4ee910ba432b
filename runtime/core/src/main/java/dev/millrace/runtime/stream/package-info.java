/**
 * Joins generated views to hand-written {@code DataStream} code. {@link
 * dev.millrace.runtime.stream.Streams} feeds a relation from a stream, and reads one back as rows
 * or changes.
 */
@NullMarked
package dev.millrace.runtime.stream;

import org.jspecify.annotations.NullMarked;
