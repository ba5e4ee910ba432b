/** The {@code job} command. It finds the generated pipelines, and explains or runs one of them. */
@NullMarked
package dev.millrace.runtime.launcher;

import org.jspecify.annotations.NullMarked;
