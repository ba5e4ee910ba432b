package dev.millrace.runtime.format.json;

import java.io.Serializable;

/**
 * How NULLs are written where JSON leaves a choice.
 *
 * @param omitsFields whether a NULL field is left out of its object
 * @param keyLiteral the key that {@link KeyMode#LITERAL} writes
 */
record Nulls(boolean omitsFields, KeyMode keyMode, String keyLiteral) implements Serializable {
  static final Nulls KEPT = new Nulls(false, KeyMode.FAIL, "null");

  /** What becomes of a map's entry whose key is NULL. */
  enum KeyMode {
    FAIL,
    DROP,
    LITERAL
  }
}
