/**
 * The lock file beside a spec, which records its released version. It is written by the {@code
 * lock} goal, and every build compares the spec with it.
 */
@NullMarked
package dev.millrace.compiler.lock;

import org.jspecify.annotations.NullMarked;
