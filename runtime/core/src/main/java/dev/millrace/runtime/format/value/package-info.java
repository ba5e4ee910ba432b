/**
 * Turns text into Flink's values and back, once for every format. A value is read exactly or
 * refused: nothing is rounded, cut or guessed.
 */
@NullMarked
package dev.millrace.runtime.format.value;

import org.jspecify.annotations.NullMarked;
