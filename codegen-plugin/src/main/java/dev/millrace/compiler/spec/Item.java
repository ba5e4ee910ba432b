package dev.millrace.compiler.spec;

import org.jspecify.annotations.Nullable;

/** An entry of {@code select} or {@code group-by}: a column, or {@code name: expression}. */
public record Item(@Nullable Text name, Text expression) {}
