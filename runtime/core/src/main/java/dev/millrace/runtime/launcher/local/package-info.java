/**
 * Runs a job on a Flink inside this process. It watches the job, and decides when to retry it and
 * how to stop it.
 */
@NullMarked
package dev.millrace.runtime.launcher.local;

import org.jspecify.annotations.NullMarked;
