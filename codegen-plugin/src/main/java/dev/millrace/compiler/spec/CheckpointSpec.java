package dev.millrace.compiler.spec;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** The {@code checkpoint} key. */
public record CheckpointSpec(boolean enabled, @Nullable Duration every, @Nullable Text directory) {}
