package dev.millrace.runtime.explain;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import org.apache.flink.util.TimeUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a step of a streaming job remembers.
 *
 * @param holds such as "every row of both inputs"
 * @param lifetime for {@link Retention#EXPIRES}
 */
public record State(String holds, Retention retention, @Nullable Duration lifetime) {
  /** How long state is kept. */
  public enum Retention {
    /** It grows with its keys or rows, without bound. */
    FOR_EVER,
    /** Each part goes once it has not changed for the lifetime. */
    EXPIRES,
    /** Each part goes once its time has passed. */
    BY_TIME,
    /** It stays, and does not grow. */
    FIXED
  }

  static State byTime(String holds) {
    return new State(holds, Retention.BY_TIME, null);
  }

  static State fixed(String holds) {
    return new State(holds, Retention.FIXED, null);
  }

  /** A lifetime of zero is for ever. */
  static State growing(String holds, Duration lifetime) {
    return lifetime.isZero()
        ? new State(holds, Retention.FOR_EVER, null)
        : new State(holds, Retention.EXPIRES, lifetime);
  }

  public boolean isUnbounded() {
    return retention == Retention.FOR_EVER;
  }

  /** What it holds, and for how long. */
  public String inWords() {
    return holds
        + switch (retention) {
          case FOR_EVER -> "; kept for ever, so it grows without bound";
          case EXPIRES ->
              "; kept for %s after its last change"
                  .formatted(TimeUtils.formatWithHighestUnit(requireNonNull(lifetime)));
          case BY_TIME -> "; cleared as time passes";
          case FIXED -> "; it does not grow";
        };
  }
}
