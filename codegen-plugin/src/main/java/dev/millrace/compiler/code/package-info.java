/**
 * The Java that a spec becomes, as data. Each step is lowered to it once: the build runs it against
 * real Flink tables, and the emitter prints it.
 */
@NullMarked
package dev.millrace.compiler.code;

import org.jspecify.annotations.NullMarked;
