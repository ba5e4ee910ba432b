/**
 * Runs a job on a Flink cluster. Either Flink's own tools start it, or the launcher does through
 * the REST API.
 */
@NullMarked
package dev.millrace.runtime.launcher.cluster;

import org.jspecify.annotations.NullMarked;
