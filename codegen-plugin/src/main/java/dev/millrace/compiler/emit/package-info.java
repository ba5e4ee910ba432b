/**
 * Prints compiled pipelines as Java, a package each. The same specs give the same bytes on every
 * machine, and only files that change are written.
 */
@NullMarked
package dev.millrace.compiler.emit;

import org.jspecify.annotations.NullMarked;
