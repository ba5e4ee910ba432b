/**
 * The {@code socket} source, a client that reads a record from each line that a server sends. It
 * waits for the server to appear, and ends when the server closes the connection.
 */
@NullMarked
package dev.millrace.runtime.socket;

import org.jspecify.annotations.NullMarked;
