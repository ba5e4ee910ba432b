/**
 * Draws boxes and arrows as SVG, laid out by the Eclipse Layout Kernel. It knows nothing of
 * pipelines, and needs no fonts, so a diagram is the same bytes on every machine.
 */
@NullMarked
package dev.millrace.compiler.diagram;

import org.jspecify.annotations.NullMarked;
