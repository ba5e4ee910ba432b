/**
 * Writes YAML as a person would type it, with comments. Whatever text goes in, the spec reader gets
 * the same text back.
 */
@NullMarked
package dev.millrace.compiler.importing.yaml;

import org.jspecify.annotations.NullMarked;
