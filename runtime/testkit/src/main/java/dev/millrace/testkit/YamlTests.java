package dev.millrace.testkit;

import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.wiring.Resources;
import dev.millrace.testkit.script.Script;

/** What the class that is generated from a test file calls. */
public final class YamlTests {
  private static final ClassValue<Script.Suite> SUITES =
      new ClassValue<>() {
        @Override
        protected Script.Suite computeValue(Class<?> generated) {
          return Resources.read(generated, Script.Suite.SUFFIX, Script.Suite.class);
        }
      };

  private YamlTests() {}

  /** Runs the test of this name, which the build has left beside the class. */
  public static void run(Class<?> generated, Pipeline pipeline, String name) {
    Script script =
        SUITES.get(generated).tests().stream()
            .filter(test -> test.name().equals(name))
            .findFirst()
            .orElseThrow();
    String update = System.getProperty("millrace.update", "false");
    new Trial(pipeline, script, !update.equalsIgnoreCase("false")).run(run -> true);
  }
}
