/**
 * What the build leaves beside a pipeline's class about its parts. With it, a test is checked
 * without planning the spec again, and joins the generated classes in its own way.
 */
@NullMarked
package dev.millrace.runtime.wiring;

import org.jspecify.annotations.NullMarked;
