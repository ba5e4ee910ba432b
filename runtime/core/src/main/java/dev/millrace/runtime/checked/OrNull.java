package dev.millrace.runtime.checked;

import org.jspecify.annotations.Nullable;

/**
 * {@link BuiltIn#OR_NULL}: the value itself, with a type that allows {@code NULL}. Flink 2.2.1
 * gives a missing element the type of those that are there, and reads it as -1 if that is {@code
 * NOT NULL}.
 */
public final class OrNull extends CheckedFunction {
  private static final long serialVersionUID = 1L;

  public @Nullable Object eval(@Nullable Object value) {
    return value;
  }
}
