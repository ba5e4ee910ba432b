/**
 * The rewriting that makes numbers and dates right or stops the job. It works on parsed SQL, so it
 * serves a view's keys and {@code sql} views alike.
 */
@NullMarked
package dev.millrace.compiler.checked;

import org.jspecify.annotations.NullMarked;
