package dev.millrace.compiler.resolve;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Interpreter;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.code.TypeCode;
import dev.millrace.compiler.expression.Vocabulary;
import dev.millrace.compiler.lower.Limits;
import dev.millrace.compiler.lower.TypeNames;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.EnvironmentSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.ParamSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.ParamValues;
import dev.millrace.runtime.PipelineInfo;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;

/** The params of one pipeline, and the values that stand in for them while it is checked. */
public final class Parameters {

  /** A param without problems, and the code that declares it. */
  public record Declaration(ParamSpec spec, Param<?> param, Code code) {
    /** A value for tests. It goes into the jar, so it is never the example of a secret. */
    public String standIn() {
      Text example = param.isSecret() ? null : spec.example();
      return example != null ? example.value() : anyValue(param.type().getLogicalType());
    }
  }

  private final Spec spec;
  private final Problems problems;
  private final Map<String, Declaration> declarations = new LinkedHashMap<>();
  private final Map<String, Text> byVariable = new HashMap<>();

  public Parameters(Spec spec, Problems problems) {
    this.spec = spec;
    this.problems = problems;
    for (ParamSpec param : spec.definitions().params()) {
      problems
          .attempt(() -> declare(param))
          .ifPresent(found -> declarations.put(param.name().value(), found));
    }
    for (EnvironmentSpec environment : spec.environments()) {
      environment
          .params()
          .forEach(
              given -> problems.check(() -> named(given.name().value(), given.name().location())));
    }
  }

  public List<Declaration> declarations() {
    return List.copyOf(declarations.values());
  }

  public List<Param<?>> params() {
    return declarations.values().stream().<Param<?>>map(Declaration::param).toList();
  }

  public Map<String, Vocabulary.Declared> declared() {
    Map<String, Vocabulary.Declared> declared = new LinkedHashMap<>();
    params()
        .forEach(
            param ->
                declared.put(
                    param.name(),
                    new Vocabulary.Declared(
                        param.name(), param.type().getLogicalType(), param.isSecret())));
    return declared;
  }

  /** Each param has its default, else its example, else any value of its type. */
  public Arguments standIns(String environment) {
    Map<String, String> variables = new HashMap<>();
    for (Declaration declaration : declarations.values()) {
      Param<?> param = declaration.param();
      Text example = declaration.spec().example();
      if (param.defaultIn(environment).isEmpty()) {
        variables.put(param.variable(), example != null ? example.value() : standIn(param));
      }
    }
    PipelineInfo info =
        PipelineInfo.batch("")
            .withParams(params().toArray(Param<?>[]::new))
            .withEnvironments(environment);
    return Arguments.of(info, environment, Map.of(), variables);
  }

  /** An option or a setting, with the {@linkplain #standIns stand-ins} in place of its params. */
  public String standInText(Text text, String environment) {
    Interpreter interpreter = new Interpreter(new Interpreter.Constants(params(), Map.of(), null));
    interpreter.set(Code.Variable.ARGUMENTS, standIns(environment));
    return interpreter.evaluate(
        Template.of(text, Code.Variable.ARGUMENTS, this).code(), String.class);
  }

  /** Whether the build had to make a value up, which a connector may well refuse. */
  boolean isMadeUp(String name, String environment) {
    Declaration declaration = requireNonNull(declarations.get(name));
    return declaration.param().defaultIn(environment).isEmpty()
        && declaration.spec().example() == null;
  }

  Param<?> named(String name, Location location) {
    Declaration declaration = declarations.get(name);
    if (declaration == null) {
      throw Vocabulary.unknownParam(spec, name, location);
    }
    return declaration.param();
  }

  private Declaration declare(ParamSpec param) {
    claimVariables(param);
    LogicalType type =
        param.type() == null ? VarCharType.STRING_TYPE : TypeNames.parse(param.type()).copy(true);
    if (anyValue(type).isEmpty()) {
      throw ProblemKind.UNKNOWN_TYPE
          .at(
              requireNonNull(param.type()).location(),
              "a param cannot be " + type.asSummaryString())
          .hint("it is text, a number, true or false, a date, a time or a duration")
          .abandon();
    }
    Interpreter interpreter = new Interpreter(Interpreter.Constants.NONE);
    Class<?> javaType =
        interpreter.evaluate(TypeCode.of(type), DataType.class).getConversionClass();
    Code code = Code.of(Param.class, "of", param.name().value(), javaType, TypeCode.of(type));
    if (Stream.of(param.defaultValue(), param.example())
            .filter(value -> value != null && !fits(param, value, type))
            .count()
        > 0) {
      throw Abandoned.quietly();
    }
    code =
        param.defaultValue() == null
            ? code
            : code.call("withDefault", param.defaultValue().value());
    for (EnvironmentSpec environment : spec.environments()) {
      for (Named given : environment.params()) {
        if (given.name().value().equals(param.name().value())
            && mayOverride(param, given)
            && fits(param, given.value(), type)) {
          code = code.call("withDefaultIn", environment.name().value(), given.value().value());
        }
      }
    }
    code = param.secret() ? code.call("secret") : code;
    code = param.description().isEmpty() ? code : code.call("withDescription", param.description());
    Limits.checkCode(param.name(), Method.returning("", List.of(), code));
    return new Declaration(param, interpreter.evaluate(code, Param.class), code);
  }

  private void claimVariables(ParamSpec param) {
    String variable = Param.variableOf(param.name().value());
    for (String name : param.secret() ? List.of(variable, variable + "_FILE") : List.of(variable)) {
      Text other = byVariable.putIfAbsent(name, param.name());
      if (other != null || name.equals(Param.variableOf("env"))) {
        throw ProblemKind.NAME_CLASH
            .at(
                param.name().location(),
                "'"
                    + param.name()
                    + "' would be read from "
                    + name
                    + ", which "
                    + (other == null ? "Millrace uses itself" : "gives '" + other + "'"))
            .hint("choose another name")
            .abandon();
      }
    }
  }

  private boolean mayOverride(ParamSpec param, Named given) {
    if (param.secret()) {
      problems.add(
          ProblemKind.LITERAL_SECRET
              .at(
                  given.name().location(),
                  "the secret '" + param.name() + "' cannot have its value in a spec")
              .hint("set " + Param.variableOf(param.name().value()) + " where the job starts"));
    }
    return !param.secret();
  }

  private boolean fits(ParamSpec param, Text value, LogicalType type) {
    Optional<Problem> problem = misfit(param.name().value(), value, type);
    problem.ifPresent(problems::add);
    return problem.isEmpty();
  }

  /** The problem with a value that is not of its param's type. */
  public static Optional<Problem> misfit(String param, Text value, LogicalType type) {
    try {
      ParamValues.parse(value.value(), type);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(
          ProblemKind.BAD_VALUE.at(
              value.location(), "'" + param + "' cannot be '" + value + "': " + e.getMessage()));
    }
  }

  /** Empty for a type that no param can have. */
  /** A secret is masked wherever its text occurs, so its stand-in must be in no other text. */
  private static String standIn(Param<?> param) {
    LogicalType type = param.type().getLogicalType();
    return param.isSecret()
            && type.equals(DataTypes.STRING().getLogicalType().copy(type.isNullable()))
        ? "xq7zx"
        : anyValue(type);
  }

  private static String anyValue(LogicalType type) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> "x";
      case BINARY, VARBINARY -> "01";
      case BOOLEAN -> "true";
      case TINYINT, SMALLINT, INTEGER, BIGINT, FLOAT, DOUBLE -> "1";
      case DECIMAL -> LogicalTypeChecks.getScale(type) == 0 ? "1" : "0.1";
      case DATE -> "2000-01-01";
      case TIME_WITHOUT_TIME_ZONE -> "00:00:00";
      case TIMESTAMP_WITHOUT_TIME_ZONE -> "2000-01-01 00:00:00";
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> "2000-01-01 00:00:00Z";
      case INTERVAL_DAY_TIME -> "1s";
      case INTERVAL_YEAR_MONTH -> "P1M";
      default -> "";
    };
  }
}
