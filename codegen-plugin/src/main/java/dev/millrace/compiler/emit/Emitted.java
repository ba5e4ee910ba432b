package dev.millrace.compiler.emit;

import java.util.Map;

/**
 * The generated files of one pipeline, each under its path.
 *
 * @param pipelineClass the binary name of the job's class
 */
public record Emitted(
    String pipelineClass, Map<String, String> sources, Map<String, String> resources) {}
