package dev.millrace.runtime.format.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;

/**
 * Marks bytes that are not text in their charset. They are marked, not refused at once, because
 * they matter only in a cell that is read.
 */
public final class Undecodable {
  /** Half of a surrogate pair, which valid UTF-8 never gives. */
  private static final char IN_UTF_8 = (char) 0xDC00;

  /** A noncharacter. Unlike half a pair, it survives the recoding of other charsets to UTF-8. */
  private static final char IN_OTHERS = (char) 0xFFFF;

  private Undecodable() {}

  public static CharsetDecoder markingDecoder(Charset charset) {
    return charset
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .replaceWith(String.valueOf(charset.equals(UTF_8) ? IN_UTF_8 : IN_OTHERS));
  }

  public static boolean isIn(String text, Spelling spelling) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (Character.isHighSurrogate(c)
          && i + 1 < text.length()
          && Character.isLowSurrogate(text.charAt(i + 1))) {
        i++;
      } else if (Character.isSurrogate(c) || (c == IN_OTHERS && !spelling.isUtf8())) {
        return true;
      }
    }
    return false;
  }

  /** The end of a sentence about text that has such bytes. */
  public static String advice(Spelling spelling) {
    return "has bytes that are not %s; set %s to the data's encoding, such as windows-1252 or UTF-16"
        .formatted(spelling.charset(), spelling.option("charset"));
  }
}
