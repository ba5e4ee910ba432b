/**
 * What a job keeps between runs, and what an edit does to that. The build, the launcher and the
 * restoring job all compare through the rules here.
 */
@NullMarked
package dev.millrace.runtime.upgrade;

import org.jspecify.annotations.NullMarked;
