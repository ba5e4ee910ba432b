package dev.millrace.compiler.spec;

import org.jspecify.annotations.Nullable;

/** An entry of {@code params}. */
public record ParamSpec(
    Text name,
    @Nullable Text type,
    @Nullable Text defaultValue,
    @Nullable Text example,
    boolean secret,
    String description) {}
