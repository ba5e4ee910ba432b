package dev.millrace.runtime.checked;

import static java.util.stream.Collectors.toUnmodifiableMap;

import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.flink.table.functions.FunctionDefinition;
import org.apache.flink.table.module.Module;

/** The Flink module that makes each {@link BuiltIn} callable by its name. */
public final class CheckedFunctions implements Module {
  public static final String MODULE_NAME = "millrace";

  /** One instance each, because the Table API tells calls apart by their function's identity. */
  private static final Map<String, FunctionDefinition> BY_NAME =
      Arrays.stream(BuiltIn.values()).collect(toUnmodifiableMap(BuiltIn::name, BuiltIn::create));

  /** Whether a name, in any letter case, is that of a checked function. */
  public static boolean isBuiltIn(String name) {
    return BY_NAME.containsKey(name.toUpperCase(Locale.ROOT));
  }

  /**
   * Whether a name is that of a checked function which some values of one row make stop the job.
   */
  public static boolean canStop(String name) {
    return isBuiltIn(name) && BuiltIn.valueOf(name.toUpperCase(Locale.ROOT)).canStop();
  }

  @Override
  public Set<String> listFunctions() {
    return BY_NAME.keySet();
  }

  @Override
  public Optional<FunctionDefinition> getFunctionDefinition(String name) {
    return Optional.ofNullable(BY_NAME.get(name.toUpperCase(Locale.ROOT)));
  }
}
