package dev.millrace.compiler.spec;

import dev.millrace.compiler.problem.Location;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The {@code window} key.
 *
 * @param size of each window or, for sessions, the gap between them
 * @param every how far apart the windows end; for tumbling windows and sessions, the size
 */
public record WindowSpec(
    Location location,
    Type type,
    @Nullable Text on,
    Duration size,
    Duration every,
    Duration offset) {

  /** Named as Flink's window table functions are. */
  public enum Type {
    TUMBLE,
    HOP,
    CUMULATE,
    SESSION
  }
}
