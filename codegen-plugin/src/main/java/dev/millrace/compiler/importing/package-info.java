/**
 * Makes a spec from a file that a user already has. An importer for each kind of file builds the
 * YAML, and this package names it, writes it and has it checked.
 */
@NullMarked
package dev.millrace.compiler.importing;

import org.jspecify.annotations.NullMarked;
