package dev.millrace.runtime.launcher.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.PipelineInfo;
import java.io.Serializable;
import java.util.Collection;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the values of secret params in text, however a library has quoted or encoded them. */
public final class Secrets implements Serializable {
  public static final Secrets NONE = new Secrets(List.of());

  public static final String MASK = "******";

  private static final long serialVersionUID = 1L;
  private static final int SHORTEST_TELLING_PIECE = 8;

  /** Where the parser of a URL or of a JAAS string would cut a value. */
  private static final Pattern DELIMITER = Pattern.compile("[\\s/?#&@:;=\"]");

  /** The password in a secret that is a whole URL or JAAS string. */
  private static final Pattern PASSWORD =
      Pattern.compile("(?i)(?<=password=\"?)[^\"&;]+|(?<=://[^/:@]{0,256}:)[^/@]+(?=@)");

  private final List<Pattern> patterns;

  public Secrets(Collection<String> values) {
    // The longest go first, so that one secret inside another does not leave the rest to be read.
    this.patterns =
        values.stream()
            .flatMap(Secrets::wholeAndPieces)
            .filter(value -> !value.isEmpty())
            .distinct()
            .sorted(Comparator.comparingInt(String::length).reversed())
            .map(Secrets::anySpelling)
            .toList();
  }

  /** The values of a pipeline's secret params. */
  public static Secrets of(PipelineInfo pipeline, Arguments arguments) {
    return new Secrets(
        pipeline.params().stream()
            .filter(Param::isSecret)
            .flatMap(param -> arguments.find(param).stream())
            .toList());
  }

  public boolean areIn(String text) {
    return patterns.stream().anyMatch(pattern -> pattern.matcher(text).find());
  }

  public String redact(String text) {
    String redacted = text;
    for (Pattern pattern : patterns) {
      redacted = pattern.matcher(redacted).replaceAll(MASK);
    }
    return redacted;
  }

  /** A library may trim a value, quote one line of a key, or quote what it made of a URL. */
  private static Stream<String> wholeAndPieces(String value) {
    return Stream.of(
            Stream.of(value, value.strip()),
            PASSWORD.matcher(value).results().map(MatchResult::group),
            Stream.concat(value.lines().map(String::strip), DELIMITER.splitAsStream(value))
                .filter(piece -> piece.length() >= SHORTEST_TELLING_PIECE))
        .flatMap(pieces -> pieces);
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
