/**
 * The connector that stands in for every source, lookup table and sink. Its tasks run in the test's
 * own JVM, so rows pass through memory.
 */
@NullMarked
package dev.millrace.testkit.table;

import org.jspecify.annotations.NullMarked;
