package dev.millrace.compiler.expression;

import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.compiler.sql.MappedText;
import dev.millrace.runtime.Functions;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.SqlTableFunction;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.apache.flink.table.functions.UserDefinedFunction;
import org.apache.flink.table.types.logical.LogicalType;

/** The functions and params that the expressions of one spec can name. */
public final class Vocabulary {
  /** Functions of other databases. */
  private static final Map<String, String> FROM_ELSEWHERE =
      Map.of(
          "date_trunc",
          "FLOOR(time TO MONTH)",
          "datediff",
          "TIMESTAMPDIFF(DAY, from, to)",
          "dateadd",
          "TIMESTAMPADD(DAY, count, time)",
          "length",
          "CHAR_LENGTH(text)",
          "string_agg",
          "LISTAGG(text, separator)",
          "nvl",
          "COALESCE(value, other)");

  private final Spec spec;
  private final FlinkSql sql;
  private final Map<String, Declared> params;
  private final Map<String, Class<? extends UserDefinedFunction>> functions;

  /** A param whose type is known. */
  public record Declared(String name, LogicalType type, boolean secret) {}

  /**
   * Takes what is already registered in the environment.
   *
   * @param functions the spec's own, by their names in lower case
   */
  public Vocabulary(
      Spec spec,
      FlinkSql sql,
      Map<String, Declared> params,
      Map<String, Class<? extends UserDefinedFunction>> functions) {
    this.spec = spec;
    this.sql = sql;
    this.params = params;
    this.functions = functions;
  }

  public FlinkSql sql() {
    return sql;
  }

  public Collection<Declared> params() {
    return params.values();
  }

  public Map<String, Class<? extends UserDefinedFunction>> functions() {
    return functions;
  }

  /** The param that {@code ${name}} stands for. */
  public Declared param(Text reference) {
    String name = reference.value().substring(2, reference.value().length() - 1).strip();
    Declared param = params.get(name);
    if (param == null) {
      throw unknownParam(spec, name, reference.location());
    }
    return param;
  }

  public static Abandoned unknownParam(Spec spec, String name, Location location) {
    List<String> names =
        spec.definitions().params().stream().map(param -> param.name().value()).toList();
    if (names.contains(name)) {
      return Abandoned.quietly();
    }
    String hint = Suggestions.hint(name, names);
    return spec.undefined(
        name,
        ProblemKind.UNKNOWN_PARAM
            .at(location, "no param '" + name + "'")
            .hint(hint.isEmpty() ? "declare it under 'params'" : hint));
  }

  /** The param that a call in prepared SQL stands for. */
  Optional<Declared> paramCalled(SqlCall call) {
    return params.values().stream()
        .filter(
            param ->
                call.operandCount() == 0
                    && Functions.nameOfParam(param.name())
                        .equalsIgnoreCase(call.getOperator().getName()))
        .findFirst();
  }

  public boolean isAggregate(SqlCall call) {
    return sql.operators(call).stream().anyMatch(SqlOperator::isAggregator);
  }

  public boolean isTableFunction(SqlCall call) {
    return sql.operators(call).stream().anyMatch(operator -> operator instanceof SqlTableFunction);
  }

  /** Whether a bare name is a function such as {@code CURRENT_DATE}. */
  boolean isBareFunction(SqlIdentifier name) {
    return name.isSimple()
        && !name.isComponentQuoted(0)
        && sql.operators(name.getSimple(), SqlSyntax.FUNCTION).stream()
            .anyMatch(operator -> operator.getSyntax() == SqlSyntax.FUNCTION_ID);
  }

  /** Gives up if a call names no function. */
  public void requireKnown(SqlCall call, MappedText text) {
    String flinks = FROM_ELSEWHERE.get(call.getOperator().getName().toLowerCase(Locale.ROOT));
    if (flinks != null
        && !functions.containsKey(call.getOperator().getName().toLowerCase(Locale.ROOT))) {
      throw ProblemKind.UNKNOWN_FUNCTION
          .at(
              text.typed(call.getParserPosition()).location(),
              "no function '" + call.getOperator().getName() + "'")
          .hint("Flink's is " + flinks)
          .abandon();
    }
    if (!(call.getOperator() instanceof SqlUnresolvedFunction function)
        || !sql.operators(call).isEmpty()) {
      return;
    }
    String name = function.getName();
    if (spec.definitions().functions().stream()
        .anyMatch(declared -> declared.name().value().equalsIgnoreCase(name))) {
      throw Abandoned.quietly();
    }
    String hint =
        Suggestions.nearest(name, sql.functionNames())
            .map(meant -> "did you mean '" + meant + "'?")
            .orElse("a function of your own goes under 'functions'");
    throw spec.undefined(
        name,
        ProblemKind.UNKNOWN_FUNCTION
            .at(
                text.typed(function.getNameAsId().getParserPosition()).location(),
                "no function '" + name + "'")
            .hint(hint));
  }
}
