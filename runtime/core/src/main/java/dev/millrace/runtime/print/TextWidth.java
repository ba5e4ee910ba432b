package dev.millrace.runtime.print;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;

/** The room that text takes in a terminal. */
public final class TextWidth {
  private TextWidth() {}

  /** Chinese, Japanese and Korean characters take two cells. */
  public static int of(String text) {
    return text.codePoints()
        .map(point -> UCharacter.getIntPropertyValue(point, UProperty.EAST_ASIAN_WIDTH))
        .map(
            w ->
                w == UCharacter.EastAsianWidth.WIDE || w == UCharacter.EastAsianWidth.FULLWIDTH
                    ? 2
                    : 1)
        .sum();
  }
}
