/**
 * The Maven goals, and the only code that knows Maven. It runs in Maven's own JVM, where Flink is
 * absent, so the compiler and the job are started as processes of their own.
 */
@NullMarked
package dev.millrace.maven;

import org.jspecify.annotations.NullMarked;
