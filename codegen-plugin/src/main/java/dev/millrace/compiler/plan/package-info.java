/**
 * Puts a pipeline's relations and sinks together as one job. Has Flink plan that job in every
 * environment, and says in the spec's words what stands in the way.
 */
@NullMarked
package dev.millrace.compiler.plan;

import org.jspecify.annotations.NullMarked;
