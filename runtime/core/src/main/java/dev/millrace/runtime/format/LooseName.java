package dev.millrace.runtime.format;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** What is left of a column's name without letter case, and without the gaps between its words. */
public final class LooseName {
  /** The apostrophe is the one that is written before a name that would run as a formula. */
  private static final Pattern IGNORED = Pattern.compile("[\\s\\h_-]+|^'");

  private LooseName() {}

  public static String of(String name) {
    String composed = Normalizer.normalize(name, Normalizer.Form.NFC);
    String loose = IGNORED.matcher(composed).replaceAll("").toLowerCase(Locale.ROOT);
    return loose.isEmpty() ? name : loose;
  }
}
