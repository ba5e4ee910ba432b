/** The counts of a local job. They are shown while it runs, and in the summary when it ends. */
@NullMarked
package dev.millrace.runtime.launcher.progress;

import org.jspecify.annotations.NullMarked;
