package dev.millrace.compiler.spec;

import dev.millrace.compiler.problem.Location;

/** A value that has been read from a scalar, with its place. */
public record At<T>(T value, Location location) {}
