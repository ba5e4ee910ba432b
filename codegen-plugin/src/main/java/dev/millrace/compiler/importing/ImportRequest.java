package dev.millrace.compiler.importing;

import dev.millrace.compiler.CompileRequest;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What is to be imported, and into which project.
 *
 * @param from a file or a folder
 * @param name the pipeline's, unless it is named after the file
 * @param options what the user has said about the format, such as {@code csv.charset}
 */
public record ImportRequest(
    CompileRequest project, Path from, @Nullable String name, Map<String, String> options) {}
