/**
 * Sets the rows that a test expects against those that its job gave. What differs is shown as a
 * table.
 */
@NullMarked
package dev.millrace.testkit.compare;

import org.jspecify.annotations.NullMarked;
