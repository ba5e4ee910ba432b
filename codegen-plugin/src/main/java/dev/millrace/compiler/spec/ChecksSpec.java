package dev.millrace.compiler.spec;

import dev.millrace.compiler.problem.Location;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The {@code checks} and {@code on-error} keys.
 *
 * @param reject the place of {@code on-error: reject}, if that was chosen
 */
public record ChecksSpec(List<Named> conditions, @Nullable Location reject) {}
