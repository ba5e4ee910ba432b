/**
 * What can be wrong with a spec, and where. Every stage adds to one list, and the build prints it
 * whole.
 */
@NullMarked
package dev.millrace.compiler.problem;

import org.jspecify.annotations.NullMarked;
