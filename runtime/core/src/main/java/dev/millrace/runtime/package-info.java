/**
 * The types that generated classes are written in: typed columns and relations, params, and the job
 * that they are planned into. Nothing here touches Flink's planner classes, which a cluster hides.
 */
@NullMarked
package dev.millrace.runtime;

import org.jspecify.annotations.NullMarked;
