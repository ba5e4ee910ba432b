/**
 * What Millrace's formats share: cutting bytes into records, turning records into rows, and what
 * becomes of a row that cannot be read. Files and messages go through the same code.
 */
@NullMarked
package dev.millrace.runtime.format;

import org.jspecify.annotations.NullMarked;
