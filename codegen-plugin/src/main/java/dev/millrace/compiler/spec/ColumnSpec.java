package dev.millrace.compiler.spec;

import org.jspecify.annotations.Nullable;

/**
 * An entry of a source's or sink's {@code columns}.
 *
 * @param metadata the connector's key for the value
 */
public record ColumnSpec(
    Text name,
    @Nullable Text type,
    @Nullable Text metadata,
    @Nullable Text expression,
    String description) {}
