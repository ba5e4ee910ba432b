package dev.millrace.compiler.spec;

/** A {@code name: value} pair. */
public record Named(Text name, Text value) {}
