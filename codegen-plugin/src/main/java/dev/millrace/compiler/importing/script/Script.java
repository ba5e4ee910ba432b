package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.SourceFile;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.Token;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.parser.SqlParserPos;

/** The text of a script: its tokens, its statements, and the places of what is parsed from them. */
final class Script {
  private final SourceFile file;
  private final List<Token> tokens;
  private final int[] starts;

  Script(SourceFile file) {
    this.file = file;
    this.tokens = Token.split(file.text());
    this.starts = tokens.stream().mapToInt(Token::start).toArray();
  }

  SourceFile file() {
    return file;
  }

  List<Token> tokens() {
    return tokens;
  }

  /** A token as a keyword or symbol, or nothing beyond the script's ends. */
  String word(int index) {
    return index >= 0 && index < tokens.size() ? tokens.get(index).upper() : "";
  }

  /** The index of the first token that starts at an offset or after it. */
  int tokenFrom(int offset) {
    int found = Arrays.binarySearch(starts, offset);
    return found >= 0 ? found : -found - 1;
  }

  /** The first token in a stretch that matches a pattern. */
  Optional<Location> find(String pattern, Location within) {
    return IntStream.range(tokenFrom(within.start()), tokenFrom(within.end()))
        .filter(index -> word(index).matches(pattern))
        .mapToObj(index -> new Location(file, starts[index], tokens.get(index).end()))
        .findFirst();
  }

  /** The white space and comments before a token, or before the end. */
  Location gapBefore(int index) {
    return new Location(
        file,
        index == 0 ? 0 : tokens.get(index - 1).end(),
        index < tokens.size() ? starts[index] : file.text().length());
  }

  /**
   * Each with the comments at its end, since a hint may be among them, and without its {@code ;}.
   */
  List<Location> statements() {
    List<Location> statements = new ArrayList<>();
    int first = 0;
    boolean inSet = false;
    for (int index = 0; index <= tokens.size(); index++) {
      inSet |= word(index).equals("BEGIN") && word(index - 1).equals("SET");
      inSet &= !(word(index).equals("END") && word(index - 1).equals(";"));
      if (index == tokens.size() || (word(index).equals(";") && !inSet)) {
        if (index > first) {
          statements.add(new Location(file, starts[first], gapBefore(index).end()));
        }
        first = index + 1;
      }
    }
    return statements;
  }

  /** A statement with the comments above it. */
  Location withComments(Location statement) {
    Location gap = gapBefore(tokenFrom(statement.start()));
    int above = gap.start() == 0 ? 0 : Math.max(0, gap.text().indexOf('\n'));
    return new Location(file, gap.start() + above, statement.end());
  }

  /** A statement at its own line and column, so that the parser's positions are the script's. */
  String inPlace(Location statement) {
    int line = statement.line();
    return "\n".repeat(line - 1)
        + " ".repeat(statement.start() - file.startOf(line))
        + statement.text();
  }

  Location at(SqlParserPos position) {
    int start = offset(position.getLineNum(), position.getColumnNum());
    int end = offset(position.getEndLineNum(), position.getEndColumnNum() + 1);
    return new Location(file, start, Math.max(start, end));
  }

  /** The stretch that holds a node and all its parts. Calcite's own may leave some out. */
  Location at(SqlNode node) {
    return around(Nodes.all(node, SqlNode.class));
  }

  Location around(List<SqlNode> nodes) {
    List<SqlParserPos> positions =
        nodes.stream()
            .filter(node -> !(node instanceof SqlNodeList))
            .map(SqlNode::getParserPosition)
            .filter(position -> position.getLineNum() > 0)
            .toList();
    return positions.isEmpty() ? file.start() : at(SqlParserPos.sum(positions));
  }

  /** From the start of one place to the end of another. */
  Location between(Location first, Location last) {
    return new Location(file, first.start(), Math.max(first.end(), last.end()));
  }

  /** The item of a list of columns that starts at this place. */
  Location element(Location start) {
    int last = tokenFrom(start.start());
    int angles = 0;
    while (!word(last + 1).matches(angles > 0 ? "[);]?" : "[,);]?")) {
      last = Math.max(last + 1, closing(last + 1));
      angles += word(last).equals("<") && word(last - 1).matches("ROW|MAP|ARRAY|MULTISET") ? 1 : 0;
      angles -= word(last).equals(">") && angles > 0 ? 1 : 0;
    }
    return new Location(file, start.start(), tokens.get(last).end());
  }

  /** The index of the parenthesis that closes the one at this index, or -1. */
  int closing(int open) {
    int depth = 0;
    for (int index = open; index < tokens.size(); index++) {
      depth += word(index).equals("(") ? 1 : word(index).equals(")") ? -1 : 0;
      if (depth == 0) {
        return index > open ? index : -1;
      }
    }
    return -1;
  }

  private int offset(int line, int column) {
    return Math.min(
        file.text().length(), file.startOf(Math.max(1, line)) + Math.max(0, column - 1));
  }
}
