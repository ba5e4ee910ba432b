/**
 * Reads YAML files into specs. It reports every key and value of the wrong shape, and goes on with
 * what it could read.
 */
@NullMarked
package dev.millrace.compiler.read;

import org.jspecify.annotations.NullMarked;
