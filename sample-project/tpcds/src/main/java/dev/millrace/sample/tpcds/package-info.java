/**
 * Generates the data that the {@code frequent-returners} pipeline reads. A project of your own does
 * not need it.
 */
package dev.millrace.sample.tpcds;
