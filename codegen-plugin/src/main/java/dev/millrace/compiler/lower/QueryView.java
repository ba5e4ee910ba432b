package dev.millrace.compiler.lower;

import dev.millrace.compiler.checked.CheckedArithmetic;
import dev.millrace.compiler.checked.Guards;
import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.ExpressionCompiler;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.expression.SqlSource;
import dev.millrace.compiler.expression.Vocabulary;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.MappedText;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.PlannedTable;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.compiler.sql.TableNames;
import dev.millrace.compiler.sql.Token;
import dev.millrace.compiler.sql.Types;
import dev.millrace.runtime.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlOrderBy;
import org.apache.calcite.sql.SqlWindow;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The {@code sql} key. The query is kept as it was typed, unless its arithmetic needs checks. */
final class QueryView {
  private static final String GROWING = "(Global)?GroupAggregate|Join|Rank|FirstRow";

  private final Flow flow;
  private final Text source;
  private final List<Token> tokens;
  private final Set<String> words;
  private final Map<String, LoweredRelation> inputs = new LinkedHashMap<>();
  private final Map<String, Code> tables = new LinkedHashMap<>();
  private String text = "";
  private boolean isScreened;
  private boolean canStop;

  private QueryView(Flow flow, Text source) {
    this.flow = flow;
    this.source = source;
    this.tokens = Token.split(source.value());
    this.words = tokens.stream().filter(Token::isName).map(Token::name).collect(Collectors.toSet());
  }

  static void apply(Flow flow, Text sql) {
    new QueryView(flow, sql).lower();
  }

  private void lower() {
    takeInputs();
    boolean callsRowNumber = tokens.stream().anyMatch(token -> token.upper().equals("ROW_NUMBER"));
    if (callsRowNumber) {
      flow.set(LoweredRelation.Flag.NUMBERED);
    }
    SqlNode query = checkedQuery();
    if (tokens.stream().anyMatch(token -> token.upper().matches("IN|EXISTS|ANY|SOME"))) {
      flow.set(LoweredRelation.Flag.SUBQUERY);
    }
    if (flow.isStreaming() && !flow.is(LoweredRelation.Flag.BROKEN)) {
      start();
      List<String> operators = withRanksMended(ownOperators());
      Statefulness.ofQuery(flow, operators, callsRowNumber);
      if (operators.contains("Sort") && flow.is(LoweredRelation.Flag.UNBOUNDED)) {
        throw SortStep.endless(source.location()).abandon();
      }
      if (operators.stream().anyMatch(operator -> operator.matches(GROWING))) {
        flow.grows(source.location(), "query");
      }
      isScreened = new QueryLateness(flow, source, tokens).screen(operators, query, inputs, tables);
    }
    flow.updates(source.location(), "query");
    start();
    if (flow.isStreaming()
        && !flow.is(LoweredRelation.Flag.BROKEN)
        && !flow.scope().with(Trait.EVENT_TIME).isEmpty()) {
      List<Field> fields = flow.scope().fields();
      flow.context()
          .plan(flow.scope().table())
          .ifPresent(
              plan ->
                  flow.retag(
                      field ->
                          plan.isEventTime(fields.indexOf(field))
                              ? field
                              : field.without(Trait.EVENT_TIME)));
      TimeColumns.makePlain(flow, source.location());
    }
  }

  private void takeInputs() {
    Context context = flow.context();
    boolean readsAll =
        IntStream.range(1, tokens.size())
                .anyMatch(
                    index ->
                        tokens.get(index).text().equals("*")
                            && tokens.get(index - 1).upper().matches("SELECT|DISTINCT|ALL|[.,/]"))
            || tokens.stream()
                .anyMatch(
                    token ->
                        token.upper().matches("NATURAL|MATCH_RECOGNIZE|UNION|INTERSECT|EXCEPT"));
    for (int index : TableNames.in(tokens)) {
      String name = tokens.get(index).name();
      if (context.relationNames().contains(name)
          && !(name.equals(flow.view().name().value()) && TableNames.definesItself(tokens, name))) {
        LoweredRelation input = context.relation(new Text(name, source.location()));
        boolean isJoinedAsOf =
            index + 1 < tokens.size() && tokens.get(index + 1).upper().equals("FOR");
        Code table =
            flow.take(
                    input,
                    isJoinedAsOf && input.is(LoweredRelation.Flag.LOOKUP)
                        ? Input.Access.LOOKUP
                        : Input.Access.ROWS)
                .call("table");
        boolean expires = flow.isStreaming() && flow.view().stateTtl() != null && !isJoinedAsOf;
        if (isJoinedAsOf) {
          flow.set(LoweredRelation.Flag.JOINS_AS_OF);
        }
        inputs.put(name, input);
        tables.put(name, expires ? flow.onlyForThisView(table) : table);
        List<Field> read =
            input.fieldsAs(name).stream()
                .filter(
                    field ->
                        readsAll
                            || words.contains(field.name())
                            || input.facts().key().contains(field.name())
                            || field.is(Trait.EVENT_TIME))
                .toList();
        if (read.stream().anyMatch(field -> field.is(Trait.BROKEN))) {
          throw Abandoned.quietly();
        }
        flow.readsAll(read);
      }
    }
  }

  private SqlNode checkedQuery() {
    Vocabulary vocabulary = flow.context().vocabulary();
    Set<String> names = new LinkedHashSet<>(inputs.keySet());
    Map<String, Table> known = new HashMap<>();
    inputs.forEach(
        (name, input) -> {
          known.put(name, input.relation().table());
          ExpressionCompiler.addFieldNames(
              input.relation().table().getResolvedSchema().toSourceRowDataType().getLogicalType(),
              names);
        });
    int end =
        source.value().stripTrailing().endsWith(";")
            ? source.value().lastIndexOf(';')
            : source.value().length();
    MappedText prepared = SqlSource.prepare(source.slice(0, end), names::contains, vocabulary);
    SqlNode query = SqlSource.parse(prepared, vocabulary.sql()::parseQuery, names);
    if (!query.isA(SqlKind.QUERY)) {
      throw ProblemKind.BAD_EXPRESSION
          .at(source.location(), "'sql' takes a query, such as SELECT or WITH")
          .abandon();
    }
    flow.problems()
        .each(
            Nodes.all(query, SqlCall.class),
            call -> {
              vocabulary.requireKnown(call, prepared);
              return call;
            });
    return FlinkErrors.guard(
        () -> {
          Types types = vocabulary.sql().validate(prepared.text(), known);
          SqlNode checked = CheckedArithmetic.rewrite(query, types, flow.view().name().value());
          canStop =
              Guards.canStop(checked)
                  || inputs.values().stream()
                      .anyMatch(input -> !input.scope().with(Trait.FALLIBLE).isEmpty());
          if (canStop) {
            flow.set(LoweredRelation.Flag.FALLIBLE_CONDITION);
          }
          text = checked == query ? prepared.text().strip() : FlinkSql.unparse(checked);
          return query;
        },
        failure -> invalid(prepared, failure, names));
  }

  private Problem invalid(MappedText query, Throwable failure, Set<String> names) {
    Problem problem = SqlSource.invalid(query, failure);
    Matcher missing =
        Pattern.compile(
                "(object|table|column|unknown field|unknown identifier) '([^']*)'( not found.*)?")
            .matcher(problem.message());
    if (problem.message().matches("column '.*' is ambiguous")) {
      return ProblemKind.AMBIGUOUS_COLUMN
          .at(problem.location(), problem.message())
          .hint("write it as relation.column");
    }
    if (problem.message().matches("expression '.*' is not being grouped")) {
      return ProblemKind.NOT_GROUPED.at(problem.location(), problem.message());
    }
    if (!missing.matches()) {
      return problem;
    }
    String name = missing.group(2);
    if (missing.group(1).equals("object")) {
      throw flow.context().unknownRelation(new Text(name, problem.location()));
    }
    Set<String> candidates =
        Stream.concat(
                names.stream(),
                words.stream().filter(word -> !word.equals(name) && !SqlNames.needsQuotes(word)))
            .collect(Collectors.toSet());
    String hint =
        Suggestions.nearest(name, candidates)
            .map(near -> "did you mean '" + near + "'?")
            .orElse("");
    return missing.group(1).equals("table")
        ? ProblemKind.UNKNOWN_RELATION
            .at(problem.location(), "no relation or alias '" + name + "' here")
            .hint(hint)
        : ProblemKind.UNKNOWN_COLUMN
            .at(problem.location(), "no column '" + name + "' here")
            .hint(hint);
  }

  private void start() {
    Code query = Code.of(Sql.class, "query", new Code.SqlText(text));
    for (Map.Entry<String, Code> table : tables.entrySet()) {
      query = query.call("with", table.getKey(), table.getValue());
    }
    Code table =
        tables.isEmpty() ? query.call("table", flow.job().call("tables")) : query.call("table");
    flow.start(source.location(), "queried", flow.view().name().value(), table, this::fieldsOf);
  }

  private List<Field> fieldsOf(Table table) {
    List<Field> fields = new ArrayList<>();
    for (RowType.RowField column :
        ((RowType) table.getResolvedSchema().toSourceRowDataType().getLogicalType()).getFields()) {
      String name = column.getName();
      if (name.matches("EXPR\\$\\d+|\\$.*")) {
        throw ProblemKind.BAD_VALUE
            .at(source.location(), "column " + (fields.size() + 1) + " of the query has no name")
            .hint("give it one with AS")
            .abandon();
      }
      LogicalType type =
          table.getResolvedSchema().getColumn(name).orElseThrow().getDataType().getLogicalType();
      boolean isTime =
          flow.isStreaming()
              ? LogicalTypeChecks.isRowtimeAttribute(type)
              : inputs.values().stream()
                  .flatMap(input -> input.scope().named(name).stream())
                  .anyMatch(field -> field.is(Trait.EVENT_TIME));
      Field field =
          canStop ? Field.made(name, Set.of(), Trait.FALLIBLE) : Field.made(name, Set.of());
      field =
          isTime
              ? field.with(Trait.EVENT_TIME)
              : WindowStep.BOUNDS.contains(name) ? field.with(Trait.WINDOW_BOUND) : field;
      fields.add(
          isScreened && (field.is(Trait.WINDOW_BOUND) || name.equals(WindowStep.TIME))
              ? field.with(Trait.PUNCTUAL)
              : field);
    }
    return fields;
  }

  /** A query that cannot be planned has none here, and is reported with the whole job. */
  private List<String> ownOperators() {
    List<String> operators = new ArrayList<>(operatorsOf(flow.scope().table()));
    for (int index : TableNames.in(tokens)) {
      LoweredRelation input = inputs.get(tokens.get(index).name());
      if (input != null && !input.uses().isEmpty()) {
        operatorsOf(input.relation().table()).forEach(operators::remove);
      }
    }
    return operators;
  }

  /** Rewrites the order of each faulty rank, and returns the new operators. */
  private List<String> withRanksMended(List<String> planned) {
    List<String> operators = planned;
    FlinkSql sql = flow.context().vocabulary().sql();
    int windows = Nodes.all(sql.parseQuery(text), SqlWindow.class).size();
    for (int index = 0; index < windows && operators.contains(PlannedTable.FAULTY_RANK); index++) {
      String before = text;
      SqlNode query = sql.parseQuery(text);
      SqlWindow window = Nodes.all(query, SqlWindow.class).get(index);
      if (!window.getOrderList().isEmpty()) {
        window.setOrderList(
            ((SqlOrderBy)
                    sql.parseQuery(
                        "SELECT 1 ORDER BY " + Ordering.forFirstRow(window.getOrderList())))
                .orderList);
        text = FlinkSql.unparse(query);
        List<String> mended =
            new Problems()
                .attempt(
                    () -> {
                      start();
                      return ownOperators();
                    })
                .orElse(List.of());
        boolean isBetter =
            !mended.isEmpty()
                && Collections.frequency(mended, PlannedTable.FAULTY_RANK)
                    < Collections.frequency(operators, PlannedTable.FAULTY_RANK);
        operators = isBetter ? mended : operators;
        text = isBetter ? text : before;
      }
    }
    return operators;
  }

  private List<String> operatorsOf(Table table) {
    return flow.context().plan(table).map(PlannedTable::operators).orElse(List.of());
  }
}
