package dev.millrace.runtime;

import dev.millrace.runtime.checked.CheckedFunctions;
import dev.millrace.runtime.plan.Signatures;
import java.util.Arrays;
import java.util.Locale;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.functions.UserDefinedFunction;

/** Makes functions callable by name, from the Table API and from SQL alike. */
public final class Functions {
  private Functions() {}

  /** Registers a function of the spec. Doing so again changes nothing. */
  public static void register(
      TableEnvironment environment, String name, Class<? extends UserDefinedFunction> function) {
    environment.dropTemporarySystemFunction(name);
    environment.createTemporarySystemFunction(name, function);
    Signatures.note(environment.getConfig(), name, function);
  }

  /** The function that stands for a param in SQL text. */
  public static String nameOfParam(String param) {
    return "param_" + param.toLowerCase(Locale.ROOT).replace('-', '_');
  }

  /** Lets SQL text read a param, whose value is thus never pasted into it. */
  public static void bind(TableEnvironment environment, Param<?> param, Object value) {
    String name = nameOfParam(param.name());
    environment.dropTemporarySystemFunction(name);
    environment.createTemporarySystemFunction(name, new ParamFunction(param.type(), value));
  }

  /** Loads the functions that generated code calls for checked arithmetic, once. */
  public static void installBuiltIns(TableEnvironment environment) {
    if (Arrays.stream(environment.listFullModules())
        .noneMatch(module -> module.name().equals(CheckedFunctions.MODULE_NAME))) {
      environment.loadModule(CheckedFunctions.MODULE_NAME, new CheckedFunctions());
    }
  }
}
