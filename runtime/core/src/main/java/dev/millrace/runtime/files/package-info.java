/**
 * Writes the files of a {@code filesystem} sink. A batch job stages them and publishes them when
 * the whole job has succeeded; a streaming job commits them at each checkpoint.
 */
@NullMarked
package dev.millrace.runtime.files;

import org.jspecify.annotations.NullMarked;
