/**
 * Draws random specs and tables from a seed. Each step is written twice as it is drawn, as YAML and
 * as SQL for DuckDB, so the expected rows owe nothing to the compiler.
 */
package dev.millrace.compiler.random;
