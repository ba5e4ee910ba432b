/**
 * What the user of a command sees: results, messages, failures and the log. Secrets are taken out
 * of all but the results.
 */
@NullMarked
package dev.millrace.runtime.launcher.console;

import org.jspecify.annotations.NullMarked;
