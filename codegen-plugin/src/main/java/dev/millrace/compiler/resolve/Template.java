package dev.millrace.compiler.resolve;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Param;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The text of an option or a setting, in which {@code ${name}} stands for a param.
 *
 * @param params those that it names
 */
public record Template(Code code, List<Param<?>> params) {
  private static final Pattern PLACE =
      Pattern.compile("\\$\\$\\{|\\$\\{([^}|]*)(?:\\|([^}]*))?(}?)");

  /**
   * Gives up if a param is unknown.
   *
   * @param arguments the code for the job's {@link Arguments}
   */
  static Template of(Text text, Code arguments, Parameters parameters) {
    List<Code> parts = new ArrayList<>();
    List<Param<?>> params = new ArrayList<>();
    StringBuilder pending = new StringBuilder();
    Matcher place = PLACE.matcher(text.value());
    while (place.find()) {
      place.appendReplacement(pending, place.group(1) == null ? "\\${" : "");
      if (place.group(1) != null) {
        Location location = text.locate(place.start(), place.end());
        Param<?> param = parameters.named(name(place, location), location);
        if (!pending.isEmpty()) {
          parts.add(new Code.Constant(pending.toString()));
        }
        pending.setLength(0);
        parts.add(arguments.call(spelling(text, place), new Code.ParamOf(param.name())));
        params.add(param);
      }
    }
    place.appendTail(pending);
    if (!pending.isEmpty() || parts.isEmpty()) {
      parts.add(new Code.Constant(pending.toString()));
    }
    return new Template(parts.size() == 1 ? parts.get(0) : new Code.Concat(parts), params);
  }

  /** The text for a reader, in which a param that is given no value keeps its place. */
  public static String filled(String text, Map<String, String> values) {
    return PLACE
        .matcher(text)
        .replaceAll(
            place ->
                Matcher.quoteReplacement(
                    place.group(1) == null
                        ? "${"
                        : values.getOrDefault(place.group(1).strip(), place.group())));
  }

  /** For a setting, which Flink's web UI and logs show. */
  Template withoutSecrets(Text text) {
    for (Param<?> param : params) {
      if (param.isSecret()) {
        throw ProblemKind.MISPLACED_PARAM
            .at(
                text.location(),
                "the secret '"
                    + param.name()
                    + "' cannot be in a setting, which Flink's web UI shows")
            .hint("use it in 'options' only")
            .abandon();
      }
    }
    return this;
  }

  /** Kafka would end a JAAS string at a quote in the value, and log what follows. */
  private static String spelling(Text text, Matcher place) {
    String before = text.value().substring(0, place.start());
    if (before.contains("LoginModule") && StringUtils.countMatches(before, '"') % 2 == 1) {
      return "insideJaas";
    }
    return place.group(2) == null ? "text" : "jaas";
  }

  private static String name(Matcher place, Location location) {
    if (place.group(3).isEmpty()) {
      throw ProblemKind.BAD_VALUE
          .at(location, "this '${' is never closed")
          .hint("write '$${' for those two characters themselves")
          .abandon();
    }
    if (place.group(2) != null && !place.group(2).strip().equals("jaas")) {
      throw ProblemKind.BAD_VALUE
          .at(location, "a param cannot be quoted as '" + place.group(2) + "'")
          .hint("only ${" + place.group(1) + "|jaas} is known")
          .abandon();
    }
    return place.group(1).strip();
  }
}
