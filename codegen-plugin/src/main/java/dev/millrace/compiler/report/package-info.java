/**
 * Writes the pages of the {@code report} goal, with their diagrams and lineage beside them. Each
 * page is one file that loads nothing, and its script only shows and hides what is written here.
 */
@NullMarked
package dev.millrace.compiler.report;

import org.jspecify.annotations.NullMarked;
