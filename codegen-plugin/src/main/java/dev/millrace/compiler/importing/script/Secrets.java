package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.resolve.LiteralSecrets;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * Puts a param in the place of each password before a script is read, so that no spec and no
 * message can hold one. Lines keep their numbers.
 */
final class Secrets {
  /** A param, as it stands in an option. */
  static final Pattern PARAM = Pattern.compile("\\$\\{([A-Za-z][\\w-]*+)(?:\\|jaas)?}");

  private static final String HIDDEN = "...";
  private static final String EQUALS =
      "%1$s=%1$s".formatted("(?:\\s|--[^\\n]*+\\n|/\\*[^*]*+\\*/)*+");

  /**
   * A key in one of the first two groups, and its value in one of the others. This also finds an
   * option that is commented out or misquoted, or whose quote is never closed.
   */
  private static final Pattern OPTION =
      Pattern.compile(
          "(?i)(?:['\"]([\\w.-]++)['\"]|\\bSET\\s++([\\w.-]++))"
              + EQUALS
              + "(?:'((?:[^']++|'')*+)|\"([^\"\\n]*+)|([^;\\s]++)(?=\\s*+(?:;|\\z)))");

  /** Secrets that the build lets pass. */
  private static final Pattern OTHER_KEYS =
      Pattern.compile(
          "(?i).*(password|passwd|pwd|passphrase|secret|(secret|private|account|api|secret.access)"
              + "[._-]?key|keystore\\.key|(access|auth|session)[._-]?token|authorization)"
              + "|.*account\\.key\\..*");

  /** In quotes as JAAS has it, in a URL's parameters, or before its host. */
  private static final Pattern INSIDE =
      Pattern.compile(
          "(?i)(?:password|pwd|secret|token|AccessKey)\\s*+=\\s*+"
              + "(?:(\"(?:[^\"\\\\]++|\\\\.)++\"|''[^']++'')|([^\\s;&\"']++))"
              + "|://[^/:@\\s]*+:([^/\\s]+)@|:(?:thin|oci):[^/@\\s]++/([^@\\s]++)@");

  /** A comment is the only group. A hint is none. */
  private static final Pattern COMMENT_OR_TEXT =
      Pattern.compile("(?s)'[^']*+'|`[^`]*+`|((?:--|//)[^\\n]*+|/\\*(?!\\+).*?\\*/)");

  private final Script script;
  private final Map<String, String> namesByValue = new LinkedHashMap<>();
  private final Set<String> names = new HashSet<>();
  private final BitSet commented = new BitSet();
  private final SourceFile masked;

  Secrets(SourceFile file) {
    script = new Script(file);
    COMMENT_OR_TEXT
        .matcher(file.text())
        .results()
        .filter(found -> found.group(1) != null)
        .forEach(comment -> commented.set(comment.start(), comment.end()));
    StringBuilder text = new StringBuilder();
    Matcher option = OPTION.matcher(file.text());
    int done = 0;
    for (int from = 0; option.find(from); ) {
      boolean isLive = !commented.get(option.start());
      if (isLive) {
        text.append(file.text(), done, option.start()).append(option(option, true));
        done = option.end();
      }
      from = isLive ? option.end() : commented.nextClearBit(option.start());
    }
    text.append(file.text().substring(done));
    masked = new SourceFile(file.path(), replace(COMMENT_OR_TEXT, text.toString(), this::comment));
  }

  /** The script without its passwords. */
  SourceFile masked() {
    return masked;
  }

  boolean isSecret(String param) {
    return names.contains(param);
  }

  boolean areIn(String value) {
    return PARAM.matcher(value).results().anyMatch(param -> isSecret(param.group(1)));
  }

  private String option(MatchResult option, boolean isLive) {
    String key = Objects.requireNonNullElse(option.group(1), option.group(2));
    int group = firstGroup(option, 3);
    String value = option.group(group);
    boolean isColumn = option.group(1) != null && group == 5 && isLive && !follows("SET", option);
    if (value.isEmpty() || isColumn) {
      return option.group();
    } else if (LiteralSecrets.isSecret(key) || OTHER_KEYS.matcher(key).matches()) {
      return replacing(
          option, group, isLive ? param(value, option, key.replaceFirst(".*\\.", ""), "") : HIDDEN);
    }
    return replacing(
        option, group, isLive ? replace(INSIDE, value, found -> inside(found, option)) : value);
  }

  private String inside(MatchResult found, MatchResult option) {
    int group = firstGroup(found, 1);
    boolean isJaas = group == 1;
    String value = isJaas ? found.group(1).replaceAll("^(\"|'')|(\"|'')$", "") : found.group(group);
    return replacing(found, group, param(value, option, "password", isJaas ? "|jaas" : ""));
  }

  /** A comment may repeat a password, or hold an option or an address with another. */
  private String comment(MatchResult found) {
    if (found.group(1) == null) {
      return found.group();
    }
    String end = found.group().startsWith("/*") ? "*/" : "";
    String text = found.group().substring(2, found.group().length() - end.length());
    text = replace(OPTION, text, option -> option(option, false));
    text = replace(INSIDE, text, inside -> replacing(inside, firstGroup(inside, 1), HIDDEN));
    for (String typed : namesByValue.keySet()) {
      for (String value : List.of(typed, typed.replace("''", "'"))) {
        text =
            replace(
                Pattern.compile("(?<!\\w)(" + Pattern.quote(value) + ")(?!\\w)"),
                text,
                same -> replacing(same, 1, HIDDEN));
      }
    }
    return found.group().substring(0, 2) + text + end;
  }

  /** The same value is the same param, which is named after the first table that has it. */
  private String param(String value, MatchResult option, String word, String quoting) {
    Matcher placeholder = PARAM.matcher(value);
    String wanted =
        (tableAt(option.start()) + "-" + word)
            .replaceAll("[^\\w-]", "")
            .replaceFirst("^[^A-Za-z]+", "");
    String name =
        placeholder.matches()
            ? placeholder.group(1)
            : namesByValue.computeIfAbsent(
                value,
                unused ->
                    Names.unlike(
                        StringUtils.defaultIfEmpty(StringUtils.left(wanted, 90), "secret"),
                        taken ->
                            names.contains(taken)
                                || script.file().text().contains("${" + taken + "}")));
    names.add(name);
    return "${" + name + quoting + "}";
  }

  /** The table that a hint follows, or that a statement defines. */
  private String tableAt(int offset) {
    int next = script.tokenFrom(offset);
    int table = next - 1;
    if (script.gapBefore(next).end() == offset) {
      while (table >= 0 && !script.word(table).equals(";")) {
        table--;
      }
      do {
        table++;
      } while (table < next
          && script.word(table).matches("CREATE|ALTER|TEMPORARY|TABLE|IF|NOT|EXISTS|SET"));
      while (script.word(table + 1).equals(".")) {
        table += 2;
      }
    }
    return table >= 0 && table < next ? script.tokens().get(table).name() : "";
  }

  private boolean follows(String word, MatchResult option) {
    return script.word(script.tokenFrom(option.start()) - 1).equals(word);
  }

  /** The line breaks of a value go before the match, where they are no part of an option. */
  private static String replacing(MatchResult match, int group, String replacement) {
    String whole = match.group();
    int lost =
        StringUtils.countMatches(match.group(group), '\n')
            - StringUtils.countMatches(replacement, '\n');
    return "\n".repeat(lost)
        + whole.substring(0, match.start(group) - match.start())
        + replacement
        + whole.substring(match.end(group) - match.start());
  }

  private static int firstGroup(MatchResult match, int from) {
    return IntStream.rangeClosed(from, match.groupCount())
        .filter(group -> match.group(group) != null)
        .findFirst()
        .orElseThrow();
  }

  private static String replace(Pattern pattern, String text, Function<MatchResult, String> with) {
    return pattern.matcher(text).replaceAll(with.andThen(Matcher::quoteReplacement));
  }
}
