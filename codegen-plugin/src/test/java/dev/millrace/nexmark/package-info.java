/**
 * The events and the function that the Nexmark queries need. The tests and the benchmarks share
 * them.
 */
@NullMarked
package dev.millrace.nexmark;

import org.jspecify.annotations.NullMarked;
