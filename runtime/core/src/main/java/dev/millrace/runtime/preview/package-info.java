/**
 * Shows the rows of one source or view as a table. Its job has the pipeline's real sources, and no
 * sink but the terminal.
 */
@NullMarked
package dev.millrace.runtime.preview;

import org.jspecify.annotations.NullMarked;
