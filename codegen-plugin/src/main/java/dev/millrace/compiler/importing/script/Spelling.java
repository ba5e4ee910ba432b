package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlWindow;
import org.apache.flink.table.api.SqlParserException;

/**
 * Gives back what the author typed for a part of a query. Calcite's positions miss parentheses and
 * keywords, so a stretch counts only once it has been parsed to the same tree.
 */
final class Spelling {
  /** An expression of up to this length is written on one line. */
  static final int ONE_LINE = 80;

  private static final int MOST_BEFORE = 4;
  private static final int MOST_AFTER = 16;
  private static final Pattern OPTIONS_HINT =
      Pattern.compile("(?is)\\s*/\\*\\+\\s*OPTIONS.*?\\*/ *");

  /** From one token up to and with another. */
  record Span(int first, int last) {}

  /** Other text for some tokens. */
  record Edit(Span span, String text) {}

  private final Script script;
  private final FlinkSql sql;
  private final IdentityHashMap<SqlNode, Span> spans = new IdentityHashMap<>();

  Spelling(Script script, FlinkSql sql) {
    this.script = script;
    this.sql = sql;
  }

  /** An expression as it was typed, without comments. */
  String expression(SqlNode node) {
    return expression(node, part -> Optional.empty());
  }

  /** The same, with other text for the outermost parts that have a substitute. */
  String expression(SqlNode node, Function<SqlNode, Optional<String>> substitute) {
    return substitute.apply(node).orElseGet(() -> edited(node, substitute));
  }

  /** A query as it was typed, with its lines, comments and hints, except for {@code OPTIONS}. */
  String query(SqlNode node, List<Edit> edits) {
    Span span = span(node);
    return text(span, edits, this::gapOfQuery, indent(span));
  }

  Edit replacing(SqlNode node, String text) {
    return new Edit(span(node), text);
  }

  /** Adds text after a node and its parentheses, inside a list. */
  Edit appending(SqlNode node, String text) {
    Span span = span(node);
    int last = span.last();
    for (int first = span.first(); script.closing(first - 1) == last + 1; first--) {
      last++;
    }
    return new Edit(new Span(last + 1, last), text);
  }

  Location place(SqlNode node) {
    Span span = span(node);
    List<Token> tokens = script.tokens();
    return new Location(
        script.file(), tokens.get(span.first()).start(), tokens.get(span.last()).end());
  }

  private String edited(SqlNode node, Function<SqlNode, Optional<String>> substitute) {
    List<Edit> edits = new ArrayList<>();
    addEdits(node, substitute, edits);
    Span span = span(node);
    String line = text(span, edits, this::gapOnOneLine, 0);
    return line.length() <= ONE_LINE ? line : text(span, edits, this::gapOfLines, indent(span));
  }

  private void addEdits(
      SqlNode node, Function<SqlNode, Optional<String>> substitute, List<Edit> edits) {
    if (node.getKind() == SqlKind.OVER
        && ((SqlCall) node).operand(1) instanceof SqlIdentifier window) {
      edits.add(replacing(window, substitute.apply(window).orElseThrow(Unliftable::new)));
    }
    for (SqlNode part : Syntax.values(node)) {
      Optional<String> other =
          part instanceof SqlNodeList ? Optional.empty() : substitute.apply(part);
      other.ifPresentOrElse(
          text -> edits.add(replacing(part, text)), () -> addEdits(part, substitute, edits));
    }
  }

  private String gapOnOneLine(int before) {
    String gap = script.gapBefore(before).text();
    boolean isAtParenthesis =
        script.word(before - 1).equals("(") || script.word(before).equals(")");
    return gap.isEmpty() || isAtParenthesis ? "" : " ";
  }

  private String gapOfLines(int before) {
    String gap = script.gapBefore(before).text();
    return gap.contains("\n")
        ? gap.substring(gap.lastIndexOf('\n')).replaceFirst("\\S.*", "")
        : gapOnOneLine(before);
  }

  private String gapOfQuery(int before) {
    return OPTIONS_HINT.matcher(script.gapBefore(before).text()).replaceAll(" ");
  }

  private String text(Span span, List<Edit> edits, Function<Integer, String> gaps, int indent) {
    Map<Integer, Edit> replaced = new HashMap<>();
    Map<Integer, String> added = new HashMap<>();
    for (Edit edit : edits) {
      if (edit.span().last() < edit.span().first()) {
        added.put(edit.span().last(), edit.text());
      } else {
        replaced.put(edit.span().first(), edit);
      }
    }
    StringBuilder text = new StringBuilder();
    int index = span.first();
    while (index <= span.last()) {
      if (index > span.first()) {
        String gap = gaps.apply(index);
        text.append(
            gap.replaceAll("[ \\t]+\n", "\n").replaceAll("\n[ \\t]{0," + indent + "}", "\n"));
      }
      Edit edit = replaced.get(index);
      text.append(edit == null ? script.tokens().get(index).text() : edit.text());
      index = edit == null ? index : edit.span().last();
      text.append(added.getOrDefault(index++, ""));
    }
    return text.toString();
  }

  /** How far all lines of a stretch are indented. */
  private int indent(Span span) {
    int indent = script.gapBefore(span.first()).end();
    indent -= script.file().text().lastIndexOf('\n', indent - 1) + 1;
    for (int index = span.first() + 1; index <= span.last(); index++) {
      String gap = script.gapBefore(index).text();
      if (gap.contains("\n")) {
        indent = Math.min(indent, gap.length() - gap.lastIndexOf('\n') - 1);
      }
    }
    return indent;
  }

  private Span span(SqlNode node) {
    return spans.computeIfAbsent(node, this::search);
  }

  private Span search(SqlNode node) {
    if (node instanceof SqlIdentifier name) {
      int first = script.tokenFrom(script.at(name.getComponentParserPosition(0)).start());
      return new Span(first, first + 2 * (name.names.size() - 1));
    }
    if (node instanceof SqlWindow window && window.getDeclName() != null) {
      int open = span(window.getDeclName()).last() + 2;
      return new Span(open, script.closing(open));
    }
    List<SqlNode> all = Nodes.all(node, SqlNode.class);
    List<SqlNode> names = all.stream().filter(SqlIdentifier.class::isInstance).toList();
    String tree = node.toString();
    return Stream.of(all, List.of(node), names)
        .map(script::around)
        .distinct()
        .flatMap(this::stretchesAround)
        .filter(span -> isBalanced(span) && parsesTo(span, node.isA(SqlKind.QUERY), tree))
        .map(this::withoutParentheses)
        .findFirst()
        .orElseThrow(Unliftable::new);
  }

  private Stream<Span> stretchesAround(Location place) {
    int first = script.tokenFrom(place.start());
    int last = script.tokenFrom(place.end()) - 1;
    return IntStream.rangeClosed(0, MOST_BEFORE)
        .boxed()
        .flatMap(
            before ->
                IntStream.rangeClosed(0, MOST_AFTER)
                    .mapToObj(after -> new Span(first - before, last + after)))
        .filter(span -> span.first() >= 0 && span.first() <= span.last())
        .filter(span -> span.last() < script.tokens().size());
  }

  private boolean isBalanced(Span span) {
    int depth = 0;
    for (int index = span.first(); index <= span.last() && depth >= 0; index++) {
      depth +=
          switch (script.word(index)) {
            case "(", "[" -> 1;
            case ")", "]" -> -1;
            case ";" -> Integer.MIN_VALUE;
            default -> 0;
          };
    }
    return depth == 0;
  }

  private boolean parsesTo(Span span, boolean isQuery, String tree) {
    String text =
        script
            .file()
            .text()
            .substring(
                script.gapBefore(span.first()).end(), script.gapBefore(span.last() + 1).end());
    try {
      return (isQuery ? sql.parseQuery(text) : sql.parseExpression(text)).toString().equals(tree);
    } catch (SqlParserException notWhole) {
      return false;
    }
  }

  /** The parentheses of a row, as in {@code (a, b)}, are part of it. */
  private Span withoutParentheses(Span span) {
    if (script.closing(span.first()) != span.last()) {
      return span;
    }
    Span inner = new Span(span.first() + 1, span.last() - 1);
    boolean isQuery = script.word(inner.first()).matches("SELECT|WITH|VALUES");
    for (int index = inner.first(); index <= inner.last() && !isQuery; index++) {
      if (script.word(index).equals(",")) {
        return span;
      }
      index = Math.max(index, script.closing(index));
    }
    return withoutParentheses(inner);
  }
}
