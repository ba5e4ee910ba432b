package dev.millrace.compiler.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that say where a source or sink is. */
public record EndpointSpec(Text connector, @Nullable Text format, List<Named> options) {}
