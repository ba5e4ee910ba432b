/**
 * The folder that lets a local job resume. It knows where the newest checkpoint is, and which job
 * wrote it.
 */
@NullMarked
package dev.millrace.runtime.launcher.state;

import org.jspecify.annotations.NullMarked;
