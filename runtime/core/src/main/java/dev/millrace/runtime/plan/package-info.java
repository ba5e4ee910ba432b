/**
 * Has Flink's optimizer plan a job, and adds what its API has no words for: relations that are
 * computed once, lifetimes for state, and merged updates. It touches no class of the planner, which
 * a cluster hides.
 */
@NullMarked
package dev.millrace.runtime.plan;

import org.jspecify.annotations.NullMarked;
