package dev.millrace.runtime.launcher.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Arguments;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the values of secret params in text, however a library has quoted or encoded them. */
public final class Secrets {
  public static final Secrets NONE = new Secrets(List.of());

  private static final String MASK = "******";
  private static final int SHORTEST_TELLING_LINE = 8;

  private final List<Pattern> patterns;

  public Secrets(Collection<String> values) {
    // The longest go first, so that one secret inside another does not leave the rest to be read.
    this.patterns =
        values.stream()
            .flatMap(Secrets::wholeAndLines)
            .filter(value -> !value.isEmpty())
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(Secrets::anySpelling)
            .toList();
  }

  public String redact(String text) {
    String redacted = text;
    for (Pattern pattern : patterns) {
      redacted = pattern.matcher(redacted).replaceAll(MASK);
    }
    return redacted;
  }

  /** A library may trim a value, or quote one line of a key. */
  private static Stream<String> wholeAndLines(String value) {
    return Stream.concat(
        Stream.of(value, value.strip()),
        value.lines().map(String::strip).filter(line -> line.length() >= SHORTEST_TELLING_LINE));
  }

  private static Pattern anySpelling(String value) {
    return Pattern.compile(
        value.codePoints().mapToObj(Secrets::anySpellingOfCharacter).collect(joining()));
  }

  /** Percent-encoded, escaped for JAAS or JSON, doubled for SQL, or plain. */
  private static String anySpellingOfCharacter(int codePoint) {
    String plain = Character.toString(codePoint);
    if (codePoint < 128 && Character.isLetterOrDigit(codePoint)) {
      return plain;
    }
    String encoded = HexFormat.of().withPrefix("%").formatHex(plain.getBytes(UTF_8));
    return Stream.of(
            Arguments.escapeForJaas(plain), plain.replace("'", "''").replace(' ', '+'), plain)
        .distinct()
        .map(Pattern::quote)
        .collect(joining("|", "(?:(?i:" + encoded + ")|", ")"));
  }
}
