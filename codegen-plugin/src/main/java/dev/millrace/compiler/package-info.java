/**
 * The spec compiler, which knows nothing of Maven. It flows one way: read, spec, resolve, plan,
 * emit.
 */
@NullMarked
package dev.millrace.compiler;

import org.jspecify.annotations.NullMarked;
