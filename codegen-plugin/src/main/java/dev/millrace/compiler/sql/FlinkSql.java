package dev.millrace.compiler.sql;

import dev.millrace.runtime.Functions;
import dev.millrace.runtime.Sql;
import dev.millrace.runtime.checked.CheckedFunctions;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlDialect;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlOperatorTable;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.calcite.sql.dialect.AnsiSqlDialect;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlNameMatchers;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.internal.TableEnvironmentImpl;
import org.apache.flink.table.planner.calcite.FlinkPlannerImpl;
import org.apache.flink.table.planner.delegation.PlannerBase;
import org.apache.flink.table.planner.functions.sql.FlinkSqlOperatorTable;
import org.apache.flink.table.planner.parse.CalciteParser;
import org.jspecify.annotations.Nullable;

/** The parser and the validator of one table environment. */
public final class FlinkSql {
  /** Backticks, and text left as it is rather than escaped. */
  private static final SqlDialect DIALECT =
      new AnsiSqlDialect(
          AnsiSqlDialect.DEFAULT_CONTEXT
              .withIdentifierQuoteString("`")
              .withUnquotedCasing(Casing.UNCHANGED)) {
        @Override
        protected boolean identifierNeedsQuote(String name) {
          return SqlNames.needsQuotes(name);
        }

        @Override
        public void quoteStringLiteral(StringBuilder out, @Nullable String charset, String text) {
          out.append('\'').append(text.replace("'", "''")).append('\'');
        }
      };

  private final TableEnvironment environment;
  private final PlannerBase planner;
  private final CalciteParser parser;
  private final SqlOperatorTable operators;

  public FlinkSql(TableEnvironment environment) {
    Functions.installBuiltIns(environment);
    this.environment = environment;
    this.planner = (PlannerBase) ((TableEnvironmentImpl) environment).getPlanner();
    this.parser = planner.createFlinkPlanner().parser();
    this.operators = planner.createFlinkPlanner().operatorTable();
  }

  public TableEnvironment environment() {
    return environment;
  }

  public SqlNode parseQuery(String text) {
    return parser.parse(text);
  }

  public SqlNode parseExpression(String text) {
    return parser.parseExpression(text);
  }

  /** Validates a query over these tables. The types answer for any parse of the same text. */
  public Types validate(String query, Map<String, Table> tables) {
    return Types.validate(
        parser.parse(query),
        userFunctions(),
        tree -> Sql.withNames(environment, tables, () -> validated(tree)));
  }

  /** Validates a query over the tables of the environment's own catalogs. */
  public Types validate(SqlNode query) {
    return Types.validate(query, userFunctions(), this::validated);
  }

  private Set<String> userFunctions() {
    return Set.copyOf(List.of(environment.listUserDefinedFunctions()));
  }

  private Types.Validated validated(SqlNode tree) {
    FlinkPlannerImpl session = planner.createFlinkPlanner();
    SqlNode validated = session.validate(tree);
    return new Types.Validated(session.getOrCreateSqlValidator(), validated);
  }

  /** The built-in and registered operators of a name. */
  public List<SqlOperator> operators(String name, SqlSyntax syntax) {
    List<SqlOperator> found = new ArrayList<>();
    operators.lookupOperatorOverloads(
        new SqlIdentifier(name, SqlParserPos.ZERO),
        null,
        syntax,
        found,
        SqlNameMatchers.withCaseSensitive(false));
    return found;
  }

  /** The operators that a call may mean. */
  public List<SqlOperator> operators(SqlCall call) {
    return call.getOperator() instanceof SqlUnresolvedFunction function
        ? operators(function.getName(), SqlSyntax.FUNCTION)
        : List.of(call.getOperator());
  }

  /** The names that a call can have, in lower case. */
  public List<String> functionNames() {
    return Stream.concat(
            FlinkSqlOperatorTable.instance(false).getOperatorList().stream()
                .filter(SqlFunction.class::isInstance)
                .map(SqlOperator::getName),
            Stream.of(environment.listFunctions())
                .filter(
                    name ->
                        !CheckedFunctions.isBuiltIn(name)
                            && !operators(name, SqlSyntax.FUNCTION).isEmpty()))
        .map(name -> name.toLowerCase(Locale.ROOT))
        .filter(name -> name.matches("[a-z]\\w*"))
        .distinct()
        .toList();
  }

  /** Writes a tree as Flink SQL. */
  public static String unparse(SqlNode node) {
    return Parentheses.restored(node)
        .toSqlString(
            config ->
                config
                    .withDialect(DIALECT)
                    .withAlwaysUseParentheses(false)
                    .withSelectListItemsOnSeparateLines(false)
                    .withQuoteAllIdentifiers(false)
                    .withIndentation(0))
        .getSql();
  }
}
