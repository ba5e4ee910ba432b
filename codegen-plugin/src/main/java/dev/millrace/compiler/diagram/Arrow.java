package dev.millrace.compiler.diagram;

/**
 * An arrow between two boxes, by their ids.
 *
 * @param label may be empty
 */
public record Arrow(String from, String to, String label, boolean isDashed) {}
