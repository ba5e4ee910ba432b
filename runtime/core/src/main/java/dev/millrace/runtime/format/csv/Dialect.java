package dev.millrace.runtime.format.csv;

import java.io.Serializable;

/**
 * The characters that give CSV text its structure.
 *
 * @param delimiter {@link #WHITESPACE} for any run of spaces and tabs
 * @param quote {@link #NONE} if nothing is quoted
 * @param escape {@link #NONE} if nothing is escaped
 */
record Dialect(char delimiter, char quote, char escape, boolean comments) implements Serializable {
  // Low surrogates, which begin no character and so clash with none.
  static final char NONE = (char) 0xDFFF;
  static final char WHITESPACE = (char) 0xDFFE;

  static final char COMMENT = '#';

  Dialect withDelimiter(char other) {
    return new Dialect(other, quote, escape, comments);
  }

  byte quoteByte() {
    return searched(quote);
  }

  byte escapeByte() {
    return searched(escape);
  }

  /** A search stops at line breaks anyway, so one can stand for a character that is not in use. */
  private static byte searched(char c) {
    return (byte) (c == NONE ? '\n' : c);
  }

  /** The delimiter as it is written. */
  char written() {
    return delimiter == WHITESPACE ? ' ' : delimiter;
  }

  boolean isDelimiter(char c) {
    return delimiter == WHITESPACE ? c == ' ' || c == '\t' : c == delimiter;
  }

  /** Whether the character is ignored beside a quoted cell. */
  boolean isPadding(char c) {
    return c == ' ' && !isDelimiter(c);
  }
}
