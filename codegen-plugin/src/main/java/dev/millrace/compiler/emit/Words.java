package dev.millrace.compiler.emit;

import static java.util.stream.Collectors.joining;

import com.ibm.icu.text.Transliterator;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Spells the names of a spec in Java's styles. */
final class Words {
  private static final int LONGEST_FILE_NAME = 80;

  private Words() {}

  /** Classes and packages are files, whose names must survive any locale, so they are ASCII. */
  static String className(String name) {
    String joined =
        StringUtils.left(
            of(ascii(name)).stream().map(StringUtils::capitalize).collect(joining()),
            LONGEST_FILE_NAME);
    return startsWithLetter(joined) ? joined : "Rows" + joined;
  }

  static String packageName(String name) {
    String joined = StringUtils.left(String.join("", of(ascii(name))), LONGEST_FILE_NAME);
    return startsWithLetter(joined) ? joined : "pipeline" + joined;
  }

  static String member(String name) {
    return member(name, "column");
  }

  /** The prefix is for a name that does not start with a letter. */
  static String member(String name, String prefix) {
    List<String> words = of(name);
    String joined =
        words.isEmpty()
            ? ""
            : words.get(0) + words.stream().skip(1).map(StringUtils::capitalize).collect(joining());
    return startsWithLetter(joined) ? joined : prefix + joined;
  }

  static String constant(String name) {
    String joined = String.join("_", of(name)).toUpperCase(Locale.ROOT);
    return startsWithLetter(joined) ? joined : StringUtils.removeEnd("COLUMN_" + joined, "_");
  }

  /** In lower case. Letters beyond the basic plane are left out, as JDKs differ on them. */
  private static List<String> of(String name) {
    return Stream.of(
            Normalizer.normalize(name, Normalizer.Form.NFC)
                .split(
                    "[^\\p{L}\\p{Mn}\\p{Mc}\\p{Nd}]+|[\\x{10000}-\\x{10FFFF}]+|(?<=[\\p{Ll}\\p{Nd}])(?=\\p{Lu})"))
        .filter(word -> !word.isEmpty())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .toList();
  }

  private static String ascii(String name) {
    return StringUtils.isAsciiPrintable(name)
        ? name
        : Transliterator.getInstance("Any-Latin; Latin-ASCII")
            .transliterate(name)
            .replaceAll("[^ -~]", " ");
  }

  private static boolean startsWithLetter(String name) {
    return !name.isEmpty() && Character.isLetter(name.charAt(0));
  }
}
