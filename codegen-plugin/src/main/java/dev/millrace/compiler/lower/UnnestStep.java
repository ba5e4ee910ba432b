package dev.millrace.compiler.lower;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.expression.SqlSource;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.MappedText;
import dev.millrace.compiler.sql.SqlNames;
import dev.millrace.compiler.sql.Token;
import dev.millrace.runtime.Column;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeFamily;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/**
 * One {@code unnest}: a row for each element of an array or map, or each row of a table function.
 */
final class UnnestStep {
  private UnnestStep() {}

  static void apply(Flow flow, ViewSpec.Unnest unnest) {
    Location location = unnest.of().location();
    Optional<Text> function = flow.expressions().tableFunction(unnest.of());
    Scope scope = flow.scope();
    if (function.isPresent()) {
      List<Expr> arguments =
          flow.problems()
              .each(arguments(unnest.of()), argument -> flow.expressions().value(argument, scope));
      arguments.forEach(argument -> flow.reads(argument.origins()));
      String sql =
          function.get() + arguments.stream().map(Expr::sql).collect(joining(", ", "(", ")"));
      RowType row = resultOf(flow, "LATERAL TABLE(" + sql + ")", unnest.of());
      // Flink 2.2.1 cannot plan SQL over the Table API's own lateral join.
      sql(flow, unnest, "LATERAL TABLE(" + sql + ")", fields(scope, unnest, row.getFieldNames()));
      return;
    }
    Expr collection = flow.expressions().value(unnest.of(), scope);
    if (!collection
        .type()
        .isAnyOf(LogicalTypeRoot.ARRAY, LogicalTypeRoot.MAP, LogicalTypeRoot.MULTISET)) {
      throw ProblemKind.TYPE_MISMATCH
          .at(
              location,
              "'unnest' needs an array, a map or a table function, but this is "
                  + collection.type().asSummaryString())
          .hint(
              collection.type().is(LogicalTypeFamily.CHARACTER_STRING)
                  ? "SPLIT(text, ',') makes an array of text"
                  : "")
          .abandon();
    }
    flow.reads(collection.origins());
    LogicalType element = collection.type().getChildren().get(0);
    List<String> names =
        collection.type().is(LogicalTypeRoot.MAP)
            ? List.of("key", "value")
            : LogicalTypeChecks.isCompositeType(element)
                ? LogicalTypeChecks.getFieldNames(element)
                : List.of("");
    boolean hasNullRows =
        collection.type().is(LogicalTypeRoot.ARRAY)
            && element.is(LogicalTypeRoot.ROW)
            && element.isNullable();
    sql(
        flow,
        unnest,
        (hasNullRows ? "UNNEST(WITHOUT_NULL_ROWS(%s))" : "UNNEST(%s)").formatted(collection.sql()),
        fields(scope, unnest, names));
  }

  private static void sql(Flow flow, ViewSpec.Unnest unnest, String rows, List<Field> made) {
    String named =
        rows + " AS elements (" + SqlNames.list(made.stream().map(Field::physical)) + ")";
    String join = unnest.keepEmpty() ? "LEFT JOIN " + named + " ON TRUE" : "CROSS JOIN " + named;
    flow.sql(
        unnest.of().location(),
        "unnested",
        "SELECT * FROM " + Flow.INPUT + "\n" + join,
        Map.of(),
        plus(flow.scope(), made));
  }

  private static RowType resultOf(Flow flow, String rows, Text call) {
    String query = "SELECT elements.* FROM " + Flow.INPUT + ", " + rows + " AS elements";
    return FlinkErrors.guard(
        () ->
            flow.context()
                .vocabulary()
                .sql()
                .validate(query, Map.of(Flow.INPUT, flow.scope().table()))
                .row(),
        failure -> {
          Problem problem = SqlSource.invalid(MappedText.of(call), failure);
          return problem.kind().at(call.location(), problem.message()).hint(problem.hint());
        });
  }

  /** With a name for each column they get those. With one name for several, it qualifies them. */
  private static List<Field> fields(Scope scope, ViewSpec.Unnest unnest, List<String> given) {
    List<Text> as = unnest.as();
    boolean isAlias = as.size() == 1 && given.size() > 1;
    if (!isAlias && as.size() != given.size()) {
      throw ProblemKind.BAD_VALUE
          .at(
              as.get(0).location(),
              "each element has "
                  + given.size()
                  + (given.size() == 1 ? " column" : " columns")
                  + ", but 'as' gives "
                  + as.size()
                  + " names")
          .abandon();
    }
    Set<String> taken = new HashSet<>(scope.table().getResolvedSchema().getColumnNames());
    String alias = as.get(0).value();
    if (isAlias && !scope.qualifiers().contains(alias)) {
      return given.stream()
          .map(
              name -> {
                String physical = taken.contains(name) ? Column.qualified(alias, name) : name;
                return new Field(
                    name, alias, physical, new Code.StepColumn(physical), Set.of(), Set.of());
              })
          .toList();
    }
    for (Text name : as) {
      if (isAlias || !taken.add(name.value())) {
        throw ProblemKind.NAME_CLASH
            .at(name.location(), "the name '" + name + "' is taken in this view")
            .abandon();
      }
    }
    return as.stream().map(name -> Field.made(name.value(), Set.of())).toList();
  }

  /** The texts between the commas of a call. */
  private static List<Text> arguments(Text call) {
    List<Token> tokens = Token.split(call.value());
    List<Text> arguments = new ArrayList<>();
    int depth = 0;
    int first = 2;
    for (int index = 1; index < tokens.size(); index++) {
      String text = tokens.get(index).text();
      depth += text.matches("[(\\[]") ? 1 : text.matches("[)\\]]") ? -1 : 0;
      if (depth == 0 || (depth == 1 && text.equals(","))) {
        if (index > first) {
          arguments.add(call.slice(tokens.get(first).start(), tokens.get(index - 1).end()));
        }
        first = index + 1;
        if (depth == 0 && first == tokens.size()) {
          return arguments;
        } else if (depth == 0) {
          break;
        }
      }
    }
    throw ProblemKind.SQL_SYNTAX
        .at(call.location(), "this is not one whole call of a table function")
        .abandon();
  }

  private static List<Field> plus(Scope scope, List<Field> made) {
    return Stream.concat(scope.fields().stream(), made.stream()).toList();
  }
}
