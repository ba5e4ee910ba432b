package dev.millrace.runtime;

import dev.millrace.runtime.checked.CheckedFunctions;
import java.util.Arrays;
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
  }

  /** Loads the functions that generated code calls for checked arithmetic, once. */
  public static void installBuiltIns(TableEnvironment environment) {
    if (Arrays.stream(environment.listFullModules())
        .noneMatch(module -> module.name().equals(CheckedFunctions.MODULE_NAME))) {
      environment.loadModule(CheckedFunctions.MODULE_NAME, new CheckedFunctions());
    }
  }
}
