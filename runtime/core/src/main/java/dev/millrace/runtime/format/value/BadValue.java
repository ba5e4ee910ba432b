package dev.millrace.runtime.format.value;

/** Why a value or a record cannot be read. Rejected rows may be many, so it has no stack trace. */
public final class BadValue extends Exception {
  private static final long serialVersionUID = 1L;
  private static final int SHOWN_LENGTH = 80;

  public BadValue(String reason) {
    super(reason, null, false, false);
  }

  public static BadValue notNull() {
    return new BadValue("has no value, but is NOT NULL");
  }

  public String reason() {
    return String.valueOf(getMessage());
  }

  /** The same problem, with the column or part that has it in front. */
  public BadValue in(String place) {
    return new BadValue(place + ": " + reason());
  }

  /** A value as a message shows it: quoted, on one line, and cut if it is long. */
  public static String show(String value) {
    StringBuilder shown = new StringBuilder("'");
    value
        .codePoints()
        .limit(SHOWN_LENGTH)
        .forEach(
            c -> {
              if (Character.isISOControl(c)) {
                shown.append(c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\u%04x".formatted(c));
              } else {
                boolean unreadable = c == 0xFFFF || Character.getType(c) == Character.SURROGATE;
                shown.appendCodePoint(unreadable ? 0xFFFD : c);
              }
            });
    boolean cut = value.codePointCount(0, value.length()) > SHOWN_LENGTH;
    return shown.append(cut ? "...'" : "'").toString();
  }
}
