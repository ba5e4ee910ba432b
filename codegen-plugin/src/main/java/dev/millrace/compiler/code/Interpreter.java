package dev.millrace.compiler.code;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.RelationType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.Expressions;
import org.jspecify.annotations.Nullable;

/** Runs code as the compiled class would, so that the build checks what the job will do. */
public final class Interpreter {
  /** The constants that a pipeline's classes declare, and the arguments of one start of it. */
  public record Constants(
      List<Param<?>> params, Map<String, RelationType<?>> types, @Nullable Arguments arguments) {
    public static final Constants NONE = new Constants(List.of(), Map.of(), null);

    RelationType<?> type(String relation) {
      return requireNonNull(types.get(relation), relation);
    }

    Param<?> param(String name) {
      return params.stream().filter(param -> param.name().equals(name)).findFirst().orElseThrow();
    }

    Object value(String param) {
      return requireNonNull(arguments).value(param(param));
    }
  }

  private final Constants constants;
  private final Map<Code.Variable, Object> variables = new HashMap<>();

  public Interpreter(Constants constants) {
    this.constants = constants;
  }

  public void set(Code.Variable variable, Object value) {
    variables.put(variable, value);
  }

  /** Runs a method in a frame of its own. */
  public Object run(Method method, List<?> arguments) {
    Interpreter frame = new Interpreter(constants);
    for (int index = 0; index < arguments.size(); index++) {
      frame.set(method.parameters().get(index).variable(), arguments.get(index));
    }
    method.statements().forEach(frame::execute);
    return frame.evaluate(method.result());
  }

  public void execute(Method.Statement statement) {
    Object value = evaluate(statement.code());
    if (statement.local() != null) {
      set(statement.local().variable(), value);
    }
  }

  public <T> T evaluate(Code code, Class<T> type) {
    return type.cast(evaluate(code));
  }

  public Object evaluate(Code code) {
    if (code instanceof Code.Constant constant) {
      return constant.value();
    } else if (code instanceof Code.SqlText sql) {
      return sql.text();
    } else if (code instanceof Code.Variable variable) {
      return requireNonNull(variables.get(variable), variable.name());
    } else if (code instanceof Code.Call call) {
      Object target = evaluate(call.target());
      return Overloads.invoke(
          target.getClass(), target, call.method(), evaluateAll(call.arguments()));
    } else if (code instanceof Code.StaticCall call) {
      return Overloads.invoke(call.owner(), null, call.method(), evaluateAll(call.arguments()));
    } else if (code instanceof Code.ColumnOf column) {
      return constants.type(column.relation()).column(column.column());
    } else if (code instanceof Code.StepColumn column) {
      return Expressions.$(column.column());
    } else if (code instanceof Code.TypeOf type) {
      return constants.type(type.relation());
    } else if (code instanceof Code.ParamOf param) {
      return constants.param(param.param());
    } else if (code instanceof Code.ParamValue param) {
      return constants.value(param.param());
    } else if (code instanceof Code.Invoke invoke) {
      return run(invoke.method(), List.of(evaluateAll(invoke.arguments())));
    } else if (code instanceof Code.Concat concat) {
      return Arrays.stream(evaluateAll(concat.parts())).map(String::valueOf).collect(joining());
    }
    Code.Choice choice = (Code.Choice) code;
    return evaluate(
        choice.cases().getOrDefault(evaluate(choice.selector(), String.class), choice.otherwise()));
  }

  private Object[] evaluateAll(List<Code> arguments) {
    return arguments.stream().map(this::evaluate).toArray();
  }
}
