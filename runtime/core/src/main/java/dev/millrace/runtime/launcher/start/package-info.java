/**
 * From a pipeline and its arguments to a planned job. This part is the same wherever the job then
 * runs.
 */
@NullMarked
package dev.millrace.runtime.launcher.start;

import org.jspecify.annotations.NullMarked;
