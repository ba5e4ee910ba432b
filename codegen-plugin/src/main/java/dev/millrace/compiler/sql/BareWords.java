package dev.millrace.compiler.sql;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds the words that name a column although SQL reserves them. A word counts only where SQL
 * expects a value, so a column {@code day} leaves {@code INTERVAL '1' day} alone.
 */
public final class BareWords {
  private static final Set<String> BEFORE_A_VALUE =
      words(
          "( [ , . + - * / % = < > | AND OR NOT CASE WHEN THEN ELSE BY BETWEEN SYMMETRIC ASYMMETRIC LIKE"
              + " TO ESCAPE DISTINCT ALL SELECT WHERE ON HAVING FROM JOIN TABLE FOR IN OF PLACING AS VALUE KEY");
  private static final Set<String> TAKES_A_UNIT = words("EXTRACT TIMESTAMPADD TIMESTAMPDIFF");
  private static final Set<String> CASTS = words("CAST TRY_CAST");
  private static final Set<String> ROUNDS = words("FLOOR CEIL CEILING");
  private static final Set<String> PHRASES =
      Set.of(
          "ORDER BY",
          "PARTITION BY",
          "CURRENT ROW",
          "UNBOUNDED PRECEDING",
          "UNBOUNDED FOLLOWING",
          "ALL ROWS",
          "ONE ROW",
          "LEFT JOIN",
          "RIGHT JOIN",
          "CASE WHEN");

  private BareWords() {}

  /** The words in these tokens that stand for one of the names. */
  public static List<Token> naming(List<Token> tokens, Predicate<String> isName) {
    List<Token> found = new ArrayList<>();
    Deque<String> openCalls = new ArrayDeque<>();
    int typeDepth = Integer.MAX_VALUE;
    String previous = "(";
    for (int index = 0; index < tokens.size(); index++) {
      Token token = tokens.get(index);
      Token next =
          index + 1 < tokens.size()
              ? tokens.get(index + 1)
              : new Token(Token.Kind.SYMBOL, "", 0, 0);
      String word = token.upper();
      String call = Objects.requireNonNullElse(openCalls.peek(), "");
      boolean isSyntax =
          openCalls.size() >= typeDepth
              || (previous.equals("(") && TAKES_A_UNIT.contains(call))
              || (previous.equals("TO")
                  && (ROUNDS.contains(call) || word.matches("MONTH|HOUR|MINUTE|SECOND")))
              || next.text().equals("(")
              || next.kind() == Token.Kind.STRING
              || PHRASES.contains(word + " " + next.upper());
      if (token.kind() == Token.Kind.WORD
          && BEFORE_A_VALUE.contains(previous)
          && !isSyntax
          && isName.test(token.text())) {
        found.add(token);
        word = "";
      } else if (word.equals("(")) {
        openCalls.push(previous);
      } else if (word.equals(")")) {
        openCalls.poll();
        typeDepth = openCalls.size() < typeDepth ? Integer.MAX_VALUE : typeDepth;
      } else if ((word.equals("AS") && CASTS.contains(call)) || word.equals("RETURNING")) {
        typeDepth = Math.min(typeDepth, openCalls.size());
      } else if (word.equals("*") && previous.matches("SELECT|[.,(]|DISTINCT")) {
        word = "";
      }
      previous = word;
    }
    return found;
  }

  private static Set<String> words(String words) {
    return Set.of(words.split(" "));
  }
}
