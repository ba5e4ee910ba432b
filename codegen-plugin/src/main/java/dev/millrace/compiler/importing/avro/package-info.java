/**
 * Turns an Avro schema into the columns of a source. It reads the schema itself, since a project
 * need not have Avro yet.
 */
@NullMarked
package dev.millrace.compiler.importing.avro;

import org.jspecify.annotations.NullMarked;
