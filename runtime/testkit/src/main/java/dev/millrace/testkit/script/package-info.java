/**
 * A test as data, and the rules that it must keep. The build reads a test file into this form, and
 * the Java API makes the same.
 */
@NullMarked
package dev.millrace.testkit.script;

import org.jspecify.annotations.NullMarked;
