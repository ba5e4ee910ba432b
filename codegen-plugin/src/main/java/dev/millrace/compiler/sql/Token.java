package dev.millrace.compiler.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word, literal or symbol of SQL text. Comments and white space are not tokens. */
public record Token(Kind kind, String text, int start, int end) {
  /** In the order of the pattern's groups. */
  public enum Kind {
    STRING,
    QUOTED_NAME,
    PARAM,
    NUMBER,
    WORD,
    SYMBOL
  }

  private static final Pattern NEXT =
      Pattern.compile(
          "(?:--|//)[^\\n]*+|/\\*.*?\\*/|((?:'[^']*+')++)|((?:`[^`]*+`)++)|(\\$\\{[^{}]*+})"
              + "|([0-9]++(?:\\.[0-9]*+)?(?:[eE][-+]?[0-9]++)?(?![\\p{L}_]))|([\\p{L}\\p{N}_$][\\p{L}\\p{M}\\p{N}_$]*+)|(\\S)",
          Pattern.DOTALL);

  public static List<Token> split(String sql) {
    List<Token> tokens = new ArrayList<>();
    Matcher match = NEXT.matcher(sql);
    while (match.find()) {
      int group = 1;
      for (Kind kind : Kind.values()) {
        if (match.start(group++) >= 0) {
          tokens.add(new Token(kind, match.group(), match.start(), match.end()));
        }
      }
    }
    return tokens;
  }

  /** The name that a word or a name in backticks stands for. */
  public String name() {
    return kind == Kind.QUOTED_NAME
        ? text.substring(1, text.length() - 1).replace("``", "`")
        : text;
  }

  public boolean isName() {
    return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
  }

  /** The token as a keyword or symbol. */
  public String upper() {
    return text.toUpperCase(Locale.ROOT);
  }
}
