package dev.millrace.compiler.importing.script;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.Trees;
import dev.millrace.runtime.Sql;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The columns that the expressions of one query can name, and how its view names them. */
final class Scope {
  /**
   * A column of one of the inputs.
   *
   * @param sqlQualifier what the script may put before its name
   * @param qualifier the same for the spec
   */
  record Field(@Nullable String sqlQualifier, @Nullable String qualifier, Relation.Field column) {
    /** Tells it from all others of the scope. */
    String id() {
      return qualifier + "." + column.name();
    }
  }

  /**
   * What a name stands for.
   *
   * @param path the fields inside the column that follow
   */
  record Match(Field field, List<String> path, boolean isQualified) {
    String inside() {
      return path.stream().map(part -> "." + Names.inSql(part)).collect(joining());
    }
  }

  private final Spelling spelling;
  private final List<Field> fields = new ArrayList<>();

  /** The columns of the script's {@code *}, in which USING merges some. */
  private final List<Field> star = new ArrayList<>();

  private final IdentityHashMap<SqlNode, Field> expanded = new IdentityHashMap<>();
  private final IdentityHashMap<SqlNode, SqlWindow> windows = new IdentityHashMap<>();
  private boolean keepsQualifiers = true;

  Scope(Spelling spelling) {
    this.spelling = spelling;
  }

  List<Field> fields() {
    return fields;
  }

  List<Field> star() {
    return star;
  }

  List<Field> add(
      List<Relation.Field> columns, @Nullable String sqlQualifier, @Nullable String qualifier) {
    List<Field> added =
        columns.stream().map(column -> new Field(sqlQualifier, qualifier, column)).toList();
    fields.addAll(added);
    star.addAll(added);
    return added;
  }

  /** The scope of a subquery, whose own columns hide the others. */
  Scope inside(Relation relation, @Nullable String sqlQualifier, String qualifier) {
    Scope inner = new Scope(spelling);
    inner.add(relation.fields(), sqlQualifier, qualifier);
    inner.fields.addAll(fields);
    inner.star.addAll(star);
    inner.keepsQualifiers = keepsQualifiers;
    return inner;
  }

  /** The scope of a join with a relation that the script's names do not reach. */
  Scope beside(Relation relation, String qualifier) {
    Scope both = inside(relation, null, qualifier);
    both.star.retainAll(star);
    return both;
  }

  /** For a single input, whose alias the view does without. */
  void dropQualifiers() {
    keepsQualifiers = false;
  }

  /** Notes the {@code WINDOW} clause, whose windows are written out where they are used. */
  void declareWindows(SqlSelect select) {
    for (SqlCall over : Nodes.all(select.getSelectList(), SqlCall.class)) {
      for (SqlWindow window : Nodes.all(select.getWindowList(), SqlWindow.class)) {
        if (over.getKind() == SqlKind.OVER
            && over.operand(1) instanceof SqlIdentifier name
            && name.getSimple().equals(requireNonNull(window.getDeclName()).getSimple())) {
          windows.put(name, window);
        }
      }
    }
  }

  /** The window that a name after {@code OVER} stands for. */
  Optional<SqlWindow> window(SqlNode name) {
    return Optional.ofNullable(windows.get(name));
  }

  /** A name for each column of a star. */
  List<SqlNode> expand(SqlIdentifier item) {
    List<Field> columns = item.names.size() == 1 ? star : ofRelation(item);
    return columns.stream()
        .map(
            field -> {
              SqlNode name = new SqlIdentifier(field.column().name(), SqlParserPos.ZERO);
              expanded.put(name, field);
              return name;
            })
        .toList();
  }

  /** The columns that a star of the script has in the spec, by its spelling there. */
  Map<String, List<String>> stars(SqlIdentifier item) {
    if (item.names.size() == 1 || !keepsQualifiers) {
      return Map.of("*", visible());
    }
    List<Field> columns = ofRelation(item);
    String qualifier = columns.isEmpty() ? null : columns.get(0).qualifier();
    return qualifier == null
        ? Map.of()
        : Map.of(Names.inSql(qualifier) + ".*", columns.stream().map(Field::id).toList());
  }

  /** The columns of a view without {@code select}. */
  List<String> visible() {
    return fields.stream()
        .filter(field -> field.qualifier() != null || !field.column().name().equals(Window.TIME))
        .map(Field::id)
        .toList();
  }

  Optional<Match> find(SqlNode node) {
    if (!(node instanceof SqlIdentifier identifier) || windows.containsKey(node) || isClock(node)) {
      return Optional.empty();
    } else if (expanded.containsKey(node)) {
      return Optional.of(new Match(requireNonNull(expanded.get(node)), List.of(), false));
    }
    List<String> names = identifier.names;
    Optional<Match> bare =
        star.stream()
            .filter(field -> field.column().sqlName().equals(names.get(0)))
            .findFirst()
            .map(field -> new Match(field, names.subList(1, names.size()), false));
    // A table's name may have those of its database and catalog before it.
    return qualified(names, 0)
        .or(() -> bare)
        .or(() -> qualified(names, 1))
        .or(() -> qualified(names, 2));
  }

  /** The column that a node is, and not just a part of. */
  Optional<Field> column(SqlNode node) {
    return find(node).filter(match -> match.path().isEmpty()).map(Match::field);
  }

  /** An expression as the view says it. */
  String write(SqlNode node) {
    return find(node).map(this::name).orElseGet(() -> spelling.expression(node, this::substitute));
  }

  /** The name of a column, or one that describes an expression. */
  String nameFor(SqlNode node) {
    return column(node).map(field -> field.column().name()).orElseGet(() -> Names.describing(node));
  }

  Item item(Output output) {
    String column =
        column(output.node())
            .filter(field -> field.column().name().equals(output.name()))
            .map(Field::id)
            .orElse(null);
    return new Item(output.name(), write(output.node()), column, output.place());
  }

  String name(Field field, boolean isQualified) {
    String name = field.column().name();
    boolean isAmbiguous =
        fields.stream().filter(other -> other.column().name().equals(name)).count() > 1;
    String qualifier = field.qualifier();
    return qualifier != null && (isAmbiguous || (isQualified && keepsQualifiers))
        ? Names.inSql(qualifier) + "." + Names.inSql(name)
        : Names.inSql(name);
  }

  /** Equal for two expressions that differ only in how they are spelled. */
  String meaning(SqlNode node) {
    Optional<Match> match = find(node);
    if (match.isPresent()) {
      return Sql.quote(match.get().field().id()) + match.get().inside();
    } else if (!(node instanceof SqlCall || node instanceof SqlNodeList)) {
      return node.toString();
    }
    String operator =
        node instanceof SqlCall call
            ? call.getOperator().getName().toUpperCase(Locale.ROOT)
                + call.getKind()
                + call.getFunctionQuantifier()
            : "";
    return Trees.children(node).stream()
        .map(part -> part == null ? "" : meaning(part))
        .collect(joining(",", operator + "(", ")"));
  }

  private Optional<Match> qualified(List<String> names, int table) {
    return fields.stream()
        .filter(
            field ->
                table + 1 < names.size()
                    && names.get(table).equals(field.sqlQualifier())
                    && names.get(table + 1).equals(field.column().sqlName()))
        .findFirst()
        .map(field -> new Match(field, names.subList(table + 2, names.size()), true));
  }

  /** Such as {@code current_date}, which without backticks is never a column in a script. */
  private static boolean isClock(SqlNode node) {
    return node instanceof SqlIdentifier name
        && name.isSimple()
        && name.getParserPosition().getLineNum() > 0
        && !name.isComponentQuoted(0)
        && name.getSimple().matches("(?i)CURRENT_(DATE|TIME|TIMESTAMP)|LOCALTIME(STAMP)?");
  }

  private Optional<String> substitute(SqlNode node) {
    if (isClock(node)) {
      // A spec would take it for a column that has this name in the same case.
      return Optional.of(node.toString())
          .filter(name -> fields.stream().anyMatch(field -> field.column().name().equals(name)))
          .map(StringUtils::swapCase);
    }
    return window(node)
        .map(window -> spelling.expression(window, this::substitute))
        .or(
            () ->
                find(node)
                    .map(this::name)
                    .filter(
                        name ->
                            !name.equals(
                                ((SqlIdentifier) node)
                                    .names.stream().map(Names::inSql).collect(joining(".")))));
  }

  private String name(Match match) {
    return name(match.field(), match.isQualified()) + match.inside();
  }

  private List<Field> ofRelation(SqlIdentifier star) {
    String relation = star.names.get(star.names.size() - 2);
    return fields.stream().filter(field -> relation.equals(field.sqlQualifier())).toList();
  }
}
