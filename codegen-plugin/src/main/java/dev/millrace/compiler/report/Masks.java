package dev.millrace.compiler.report;

import dev.millrace.compiler.plan.CompiledPipeline;
import dev.millrace.compiler.resolve.LiteralSecrets;
import dev.millrace.compiler.resolve.Parameters;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.launcher.console.Secrets;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Hides passwords where the build lets them be: in comments, and in the defaults of params that are
 * not marked as secret. A report is passed on to people who cannot read the specs.
 */
final class Masks {
  private static final String MASK = "******";
  private static final Pattern COMMENT = Pattern.compile("(?m)(?<=^|\\s)#.*");
  private static final Pattern IN_URL = Pattern.compile("(?<=://)([^/:@\\s]*+):[^/\\s]+@");
  private static final Pattern KEY = Pattern.compile("([\\w.-]++)[\"']?\\s*+[:=]\\s*+");

  private Masks() {}

  static String inComments(String yaml) {
    return COMMENT.matcher(yaml).replaceAll(found -> Matcher.quoteReplacement(in(found.group())));
  }

  /** The value that each param has unless a job is given another. */
  static Map<String, String> defaults(CompiledPipeline pipeline, String environment) {
    Map<String, String> defaults = new HashMap<>();
    for (Parameters.Declaration declaration : pipeline.params()) {
      Param<?> param = declaration.param();
      param
          .defaultIn(environment)
          .map(value -> LiteralSecrets.isSecret(param.name()) ? MASK : in(value))
          .ifPresent(value -> defaults.put(param.name(), value));
    }
    return defaults;
  }

  /** For the plan, whose filters show the values of the params that they read. */
  static Secrets hiddenDefaults(CompiledPipeline pipeline, String environment) {
    Map<String, String> shown = defaults(pipeline, environment);
    return new Secrets(
        pipeline.params().stream()
            .map(Parameters.Declaration::param)
            .flatMap(
                param ->
                    param
                        .defaultIn(environment)
                        .filter(value -> !value.equals(shown.get(param.name())))
                        .stream())
            .toList());
  }

  /** Where a value ends is not known, so all that follows the key of a secret is hidden. */
  private static String in(String text) {
    String shown = IN_URL.matcher(text).replaceAll("$1:" + MASK + "@");
    return KEY.matcher(shown)
        .results()
        .filter(key -> LiteralSecrets.isSecret(key.group(1)))
        .findFirst()
        .map(key -> shown.substring(0, key.end()) + MASK)
        .orElse(shown);
  }
}
