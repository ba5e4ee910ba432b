package dev.millrace.runtime.print;

import com.ibm.icu.lang.UCharacter;
import com.ibm.icu.lang.UProperty;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The room that text takes in a terminal. */
public final class TextWidth {
  private static final Pattern CHARACTER = Pattern.compile("\\X");

  private TextWidth() {}

  public static int of(String text) {
    return CHARACTER
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .mapToInt(TextWidth::ofOne)
        .sum();
  }

  /** Of a letter with its marks, or of an emoji with its modifiers. */
  private static int ofOne(String character) {
    int first = character.codePointAt(0);
    int width = UCharacter.getIntPropertyValue(first, UProperty.EAST_ASIAN_WIDTH);
    if (width == UCharacter.EastAsianWidth.WIDE
        || width == UCharacter.EastAsianWidth.FULLWIDTH
        || UCharacter.hasBinaryProperty(first, UProperty.EMOJI_PRESENTATION)) {
      return 2;
    }
    int type = Character.getType(first);
    return type == Character.FORMAT || type == Character.NON_SPACING_MARK ? 0 : 1;
  }
}
