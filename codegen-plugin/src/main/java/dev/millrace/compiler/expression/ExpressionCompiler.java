package dev.millrace.compiler.expression;

import dev.millrace.compiler.checked.CheckedArithmetic;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.MappedText;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.compiler.sql.Token;
import dev.millrace.compiler.sql.Types;
import dev.millrace.runtime.Sql;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Parses, resolves and validates the expressions of one source or view. */
public final class ExpressionCompiler {
  private static final String INPUT = "$input";
  private static final Set<String> CONSTANT_WORDS = Set.of("TRUE", "FALSE", "NULL");

  private final String relation;
  private final Vocabulary vocabulary;
  private final Problems problems;

  public ExpressionCompiler(String relation, Vocabulary vocabulary, Problems problems) {
    this.relation = relation;
    this.vocabulary = vocabulary;
    this.problems = problems;
  }

  /** An expression over one row. */
  public Expr value(Text text, Scope scope) {
    return compile(text, scope, null, false);
  }

  /** An expression over one row that is true or false. */
  public Expr condition(Text text, Scope scope) {
    Expr condition = value(text, scope);
    if (!condition.type().is(LogicalTypeRoot.BOOLEAN)) {
      throw ProblemKind.TYPE_MISMATCH
          .at(
              text.location(),
              "a condition must be true or false, but this is "
                  + condition.type().copy(true).asSummaryString())
          .abandon();
    }
    return condition;
  }

  /** The right side of {@code name: expression}, where YAML's quotes are easily taken for SQL's. */
  public Expr named(Text text, Scope scope, boolean allowsOver) {
    boolean looksLikeText =
        text.value().matches("[\\p{L}\\p{N}_ ]*")
            && !text.value().matches("(?is).*\\s(and|or|is|in|like|between|when)\\s.*|not\\s.*");
    boolean isColumn = scope.named(text.value()).isPresent();
    if (looksLikeText
        && (text.isSingleQuoted()
            || (text.isQuoted()
                && !isColumn
                && !text.value().matches("(?i)[0-9]+|true|false|current_\\w+|local\\w+")))) {
      String value = text.value();
      throw ProblemKind.QUOTED_TEXT
          .at(text.location(), "YAML removes these quotes, so it is not clear that this is text")
          .hint(
              "for the text write \"'"
                  + value
                  + "'\""
                  + (value.isBlank()
                      ? ""
                      : ", and for the "
                          + (value.matches("[0-9]+") ? "number " : "column ")
                          + value
                          + " without quotes"))
          .abandon();
    }
    return compile(text, scope, null, allowsOver);
  }

  /**
   * An expression over a group of rows.
   *
   * @param scope its table has a column for each key
   */
  public Expr aggregate(Text text, Scope scope, Scope keys) {
    return compile(text, scope, keys, true);
  }

  /**
   * The arguments of a call, as the operands of one expression, if the text calls a table function.
   */
  public Optional<Text> tableFunction(Text text) {
    List<Token> tokens = Token.split(text.value());
    boolean isCall =
        tokens.size() > 2 && tokens.get(0).isName() && tokens.get(1).text().equals("(");
    return isCall
            && vocabulary.sql().operators(tokens.get(0).name(), SqlSyntax.FUNCTION).stream()
                .anyMatch(SqlTableFunction.class::isInstance)
        ? Optional.of(text.slice(tokens.get(0).start(), tokens.get(0).end()))
        : Optional.empty();
  }

  private Expr compile(Text source, Scope scope, @Nullable Scope keys, boolean allowsOver) {
    Optional<Field> column = keys == null ? plainColumn(source, scope) : Optional.empty();
    if (column.isPresent()) {
      if (column.get().is(Field.Trait.BROKEN)) {
        throw Abandoned.quietly();
      }
      return Expr.of(column.get(), scope, source.location());
    }
    FlinkSql sql = vocabulary.sql();
    Set<String> names = namesIn(scope, keys);
    MappedText prepared = SqlSource.prepare(source, names::contains, vocabulary);
    NameResolver resolver =
        new NameResolver(prepared, scope, keys, allowsOver, vocabulary, problems);
    MappedText resolved = resolver.resolve(SqlSource.parse(prepared, sql::parseExpression, names));

    String groupBy =
        keys == null
            ? ""
            : " GROUP BY (" + SqlNames.list(keys.fields().stream().map(Field::physical)) + ")";
    String after = "\nFROM " + Sql.quote(INPUT) + groupBy;
    MappedText query = resolved.wrap("SELECT\n", after);
    Map<String, Table> tables = Map.of(INPUT, scope.table());
    return FlinkErrors.guard(
        () -> {
          Types types = sql.validate(query.text(), tables);
          SqlNode node = selected(query.text());
          SqlNode checked = CheckedArithmetic.rewrite(node, types, relation);
          // What is computed from an event time is none, although the validator says so.
          LogicalType given = types.row().getTypeAt(0);
          boolean seemsTime =
              LogicalTypeChecks.isTimeAttribute(given)
                  && !resolver.reads().isEmpty()
                  && !(node instanceof SqlIdentifier);
          if (checked != node || seemsTime) {
            String value = FlinkSql.unparse(checked);
            String again =
                "SELECT\n"
                    + (seemsTime
                        ? "CAST(" + value + " AS " + given.copy(true).asSerializableString() + ")"
                        : value)
                    + after;
            types = sql.validate(again, tables);
            node = selected(again);
          }
          LogicalType type = types.row().getTypeAt(0);
          if (type.is(LogicalTypeRoot.NULL)) {
            throw ProblemKind.TYPE_MISMATCH
                .at(source.location(), "NULL alone has no type")
                .hint("write such as CAST(NULL AS STRING)")
                .abandon();
          }
          return new Expr(source.location(), node, types, type, resolver.reads(), null);
        },
        failure ->
            source.value().strip().equalsIgnoreCase("null")
                ? ProblemKind.TYPE_MISMATCH
                    .at(source.location(), "NULL alone has no type")
                    .hint("write such as CAST(NULL AS STRING)")
                : SqlSource.invalid(query, failure));
  }

  private SqlNode selected(String query) {
    return ((SqlSelect) vocabulary.sql().parseQuery(query)).getSelectList().get(0);
  }

  /**
   * The column that the text is. A single word that is no column, constant or function gives up.
   */
  private Optional<Field> plainColumn(Text text, Scope scope) {
    List<String> parts = scope.partsOf(text.value().strip());
    Optional<Scope.Match> match = scope.find(parts, text.location());
    String word = text.value().strip();
    if (match.isEmpty()
        && word.matches("[A-Za-z_]+")
        && !CONSTANT_WORDS.contains(word.toUpperCase(Locale.ROOT))
        && !vocabulary.isBareFunction(new SqlIdentifier(word, SqlParserPos.ZERO))) {
      throw scope.unknown(parts, text.location()).abandon();
    }
    return match.filter(found -> found.parts() == parts.size()).map(Scope.Match::field);
  }

  private static Set<String> namesIn(Scope scope, @Nullable Scope keys) {
    Set<String> names = new LinkedHashSet<>(scope.names());
    names.addAll(scope.qualifiers());
    if (keys != null) {
      names.addAll(keys.names());
    }
    scope
        .table()
        .getResolvedSchema()
        .getColumnDataTypes()
        .forEach(type -> addFieldNames(type.getLogicalType(), names));
    return names;
  }

  /** The names of nested fields, which may be reserved words too. */
  public static void addFieldNames(LogicalType type, Set<String> names) {
    if (LogicalTypeChecks.isCompositeType(type)) {
      names.addAll(LogicalTypeChecks.getFieldNames(type));
    }
    type.getChildren().forEach(child -> addFieldNames(child, names));
  }
}
