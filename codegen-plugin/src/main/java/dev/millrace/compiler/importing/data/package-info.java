/**
 * Works out the columns, types and options of CSV and JSON files. It streams every row through the
 * runtime's own readers, once to learn the types and once to check them.
 */
@NullMarked
package dev.millrace.compiler.importing.data;

import org.jspecify.annotations.NullMarked;
