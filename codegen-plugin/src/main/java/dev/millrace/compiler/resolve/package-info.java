/**
 * Resolves what a pipeline's relations depend on: params, functions, settings, environments, the
 * order of the views, and connectors, which Flink's own factories check.
 */
@NullMarked
package dev.millrace.compiler.resolve;

import org.jspecify.annotations.NullMarked;
