package dev.millrace.compiler.expression;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.sql.MappedText;
import dev.millrace.compiler.sql.Nodes;
import dev.millrace.compiler.sql.SqlNames;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlWindow;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.jspecify.annotations.Nullable;

/** Looks up the names in one parsed expression, and says how to write them for the Flink table. */
final class NameResolver {
  private final MappedText text;
  private final Scope scope;
  private final @Nullable Scope keys;
  private final boolean allowsOver;
  private final Vocabulary vocabulary;
  private final Problems problems;
  private final Set<MappedText.Edit> edits = new LinkedHashSet<>();
  private final Map<String, Field> reads = new LinkedHashMap<>();

  /**
   * Prepares for one expression.
   *
   * @param keys under {@code aggregate}, what can be named outside of aggregate functions
   */
  NameResolver(
      MappedText text,
      Scope scope,
      @Nullable Scope keys,
      boolean allowsOver,
      Vocabulary vocabulary,
      Problems problems) {
    this.text = text;
    this.scope = scope;
    this.keys = keys;
    this.allowsOver = allowsOver;
    this.vocabulary = vocabulary;
    this.problems = problems;
  }

  /** Reports every name that is wrong before it gives up. */
  MappedText resolve(SqlNode node) {
    int failures = problems.failures();
    visit(node, false);
    if (problems.failures() > failures) {
      throw Abandoned.quietly();
    }
    return text.edit(edits);
  }

  Map<String, Field> reads() {
    return reads;
  }

  private void visit(SqlNode node, boolean inAggregate) {
    problems.check(
        () -> {
          if (node instanceof SqlIdentifier name) {
            identifier(name, inAggregate);
          } else if (node instanceof SqlCall call) {
            call(call, inAggregate);
          } else {
            visitChildren(node, inAggregate);
          }
        });
  }

  private void visitChildren(SqlNode node, boolean inAggregate) {
    Nodes.children(node).forEach(child -> visit(child, inAggregate));
  }

  private void call(SqlCall call, boolean inAggregate) {
    Location location = text.typed(call.getParserPosition()).location();
    if (call.isA(SqlKind.QUERY)) {
      throw ProblemKind.BAD_EXPRESSION
          .at(location, "an expression cannot hold a subquery")
          .hint("use a join, with 'type: semi' or 'type: anti' for IN and EXISTS, or a 'sql' view")
          .abandon();
    }
    switch (call.getKind()) {
      case DOT -> visit(call.operand(0), inAggregate);
      case ARGUMENT_ASSIGNMENT -> visit(call.operand(0), inAggregate);
      case OVER -> over(call, location, inAggregate);
      case FILTER, WITHIN_GROUP -> {
        visit(call.operand(0), inAggregate);
        visit(call.operand(1), true);
      }
      default -> {
        boolean isAggregate = vocabulary.isAggregate(call);
        if (isAggregate && (keys == null || inAggregate)) {
          String name = call.getOperator().getName();
          throw ProblemKind.MISPLACED_AGGREGATE
              .at(
                  location,
                  "'"
                      + name
                      + "' "
                      + (inAggregate
                          ? "is inside another aggregate function"
                          : "is an aggregate function, which cannot be used here"))
              .hint(
                  inAggregate
                      ? "aggregate again in a second view"
                      : "give it a name under 'aggregate' and use that name, or add OVER (…) in 'select'")
              .abandon();
        }
        // An unknown function may be a misspelled aggregate, so its arguments get the benefit of
        // the doubt.
        boolean isKnown = problems.attempt(() -> known(call)).isPresent();
        visitChildren(call, inAggregate || isAggregate || !isKnown);
      }
    }
  }

  private SqlCall known(SqlCall call) {
    vocabulary.requireKnown(call, text);
    if (vocabulary.isTableFunction(call)) {
      throw ProblemKind.BAD_EXPRESSION
          .at(
              text.typed(call.getParserPosition()).location(),
              "'" + call.getOperator().getName() + "' is a table function")
          .hint("call it under 'unnest'")
          .abandon();
    }
    return call;
  }

  private void over(SqlCall over, Location location, boolean inAggregate) {
    if (!allowsOver || inAggregate) {
      throw ProblemKind.MISPLACED_AGGREGATE
          .at(location, "OVER cannot be used here")
          .hint("give it a name under 'select', and use that name in a later key or view")
          .abandon();
    }
    SqlCall function = over.operand(0);
    while (function.isA(Set.of(SqlKind.FILTER, SqlKind.IGNORE_NULLS, SqlKind.RESPECT_NULLS))) {
      Nodes.children(function).stream().skip(1).forEach(condition -> visit(condition, false));
      function = function.operand(0);
    }
    visitChildren(known(function), false);
    if (over.operand(1) instanceof SqlWindow window) {
      visit(window.getPartitionList(), false);
      visit(window.getOrderList(), false);
    }
  }

  private void identifier(SqlIdentifier name, boolean inAggregate) {
    if (name.isStar() || vocabulary.isBareFunction(name)) {
      return;
    }
    Location location = text.typed(name.getParserPosition()).location();
    Optional<Scope.Match> key =
        keys == null || inAggregate ? Optional.empty() : keys.find(name.names, location);
    Scope.Match match =
        key.or(() -> scope.find(name.names, location))
            .orElseThrow(() -> scope.unknown(name.names, location).abandon());
    Field field = match.field();
    if (field.is(Field.Trait.BROKEN)) {
      throw Abandoned.quietly();
    }
    if (keys != null && !inAggregate && key.isEmpty()) {
      throw ProblemKind.NOT_GROUPED
          .at(
              location,
              "'" + field.name() + "' is neither a group nor inside an aggregate function")
          .hint(
              "add it to 'group-by', or write such as max("
                  + text.typed(name.getParserPosition())
                  + ")")
          .abandon();
    }
    StringBuilder written = new StringBuilder(field.sql());
    LogicalType type = scope.typeOf(field);
    for (int part = match.parts(); part < name.names.size(); part++) {
      String inner = name.names.get(part);
      List<String> names =
          LogicalTypeChecks.isCompositeType(type)
              ? LogicalTypeChecks.getFieldNames(type)
              : List.of();
      if (!names.contains(inner)) {
        throw ProblemKind.UNKNOWN_COLUMN
            .at(
                text.typed(name.getComponentParserPosition(part)).location(),
                "no field '" + inner + "' in " + name.names.get(part - 1))
            .hint(
                names.isEmpty()
                    ? "its type is " + type.asSummaryString()
                    : Suggestions.hint(inner, names))
            .abandon();
      }
      type = type.getChildren().get(names.indexOf(inner));
      written.append('.').append(SqlNames.quote(inner));
    }
    reads.put(field.physical(), field);
    edits.add(
        text.replace(
            SqlParserPos.sum(
                IntStream.range(0, name.names.size())
                    .mapToObj(name::getComponentParserPosition)
                    .toList()),
            written.toString()));
  }
}
