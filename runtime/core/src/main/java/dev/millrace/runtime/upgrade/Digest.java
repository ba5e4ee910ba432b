package dev.millrace.runtime.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import org.apache.flink.table.utils.EncodingUtils;

/** Short stand-ins for long texts. Saved state depends on them, so they never change. */
public final class Digest {
  private static final int DIGITS = 16;
  private static final int LONGEST_WHOLE = 200;
  private static final int SHOWN = 120;

  private Digest() {}

  public static String of(String text) {
    return EncodingUtils.hex(sha256().digest(text.getBytes(UTF_8))).substring(0, DIGITS);
  }

  /** The text itself or, if it is long, its start and a digest of all of it. */
  public static String capped(String text) {
    return text.codePointCount(0, text.length()) <= LONGEST_WHOLE
        ? text
        : text.substring(0, text.offsetByCodePoints(0, SHOWN)) + "...#" + of(text);
  }

  private static MessageDigest sha256() {
    try {
      return MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }
}
