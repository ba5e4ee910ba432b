package dev.millrace.compiler.sql;

import dev.millrace.compiler.spec.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds where a query names tables, before it is known which of its other words are columns. */
public final class TableNames {
  private static final Set<String> ENDS_FROM =
      Set.of(
          "WHERE", "GROUP", "HAVING", "WINDOW", "ORDER", "LIMIT", "UNION", "INTERSECT", "EXCEPT");

  private enum Clause {
    OTHER,
    SELECT,
    FROM
  }

  private TableNames() {}

  /** The tokens that stand where a table does, by their index. */
  public static List<Integer> in(List<Token> tokens) {
    List<Integer> found = new ArrayList<>();
    Deque<Clause> outer = new ArrayDeque<>();
    Clause clause = Clause.OTHER;
    boolean expectsTable = false;
    String previous = "";
    for (int index = 0; index < tokens.size(); index++) {
      String word = tokens.get(index).upper();
      boolean isCall = index + 1 < tokens.size() && tokens.get(index + 1).text().equals("(");
      boolean wasExpected = expectsTable;
      expectsTable = false;
      if (word.equals("(")) {
        outer.push(clause);
        clause = wasExpected ? Clause.FROM : Clause.OTHER;
        expectsTable = wasExpected;
      } else if (word.equals(")")) {
        clause = Objects.requireNonNullElse(outer.poll(), Clause.OTHER);
      } else if (word.equals("SELECT")) {
        clause = Clause.SELECT;
      } else if (word.equals("FROM") && clause == Clause.SELECT && !previous.equals("DISTINCT")) {
        clause = Clause.FROM;
        expectsTable = true;
      } else if (word.equals("TABLE")
          || word.equals("JOIN")
          || (word.equals(",") && clause == Clause.FROM)) {
        expectsTable = !(isCall && word.equals("TABLE"));
      } else if (wasExpected
          && tokens.get(index).isName()
          && !word.matches("LATERAL|VALUES|WITH")) {
        if (!isCall) {
          found.add(index);
        }
      } else if (ENDS_FROM.contains(word) && clause == Clause.FROM) {
        clause = Clause.OTHER;
      }
      previous = word;
    }
    return found;
  }

  /** Whether the query gives this name to a part of itself, with WITH. */
  public static boolean definesItself(List<Token> tokens, String name) {
    return IntStream.range(1, tokens.size() - 1)
        .anyMatch(
            index ->
                tokens.get(index).name().equals(name)
                    && tokens.get(index - 1).upper().matches("WITH|,")
                    && tokens.get(index + 1).upper().matches("AS|\\("));
  }

  public static List<Text> in(Text query) {
    List<Token> tokens = Token.split(query.value());
    return in(tokens).stream()
        .map(tokens::get)
        .map(token -> new Text(token.name(), query.locate(token.start(), token.end())))
        .toList();
  }
}
