package dev.millrace.compiler.spec;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** An entry of {@code join}. */
public record JoinSpec(
    Text with,
    @Nullable Text alias,
    @Nullable Text on,
    Type type,
    @Nullable Text asOf,
    @Nullable Duration stateTtl) {

  /** Which rows a join keeps. */
  public enum Type {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    CROSS,
    SEMI,
    ANTI
  }

  public boolean isLookup() {
    return asOf != null && asOf.value().equals("now");
  }

  /** The name that qualifies the joined columns. */
  public Text qualifier() {
    return alias != null ? alias : with;
  }
}
