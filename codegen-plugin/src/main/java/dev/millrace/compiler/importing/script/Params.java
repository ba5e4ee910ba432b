package dev.millrace.compiler.importing.script;

import dev.millrace.compiler.importing.Options;
import dev.millrace.compiler.importing.yaml.Node;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.runtime.Param;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;

/** The params of a spec: its passwords, and the placeholders that a script's options have. */
final class Params {
  private final Secrets secrets;
  private final Map<String, Location> used = new LinkedHashMap<>();

  Params(Secrets secrets) {
    this.secrets = secrets;
  }

  /** The value of an option or a setting, in which only a param's name is read as a param. */
  String text(String value, Location place) {
    StringBuilder text = new StringBuilder();
    int done = 0;
    for (MatchResult param : Secrets.PARAM.matcher(value).results().toList()) {
      used.putIfAbsent(param.group(1), place);
      text.append(Options.literal(value.substring(done, param.start()))).append(param.group());
      done = param.end();
    }
    return text + Options.literal(value.substring(done));
  }

  Node.Mapping yaml() {
    Node.Mapping params = Node.mapping();
    for (String name : used.keySet()) {
      params.put(
          name,
          secrets.isSecret(name)
              ? Node.flowMapping().put("secret", "true")
              : Node.flowMapping().put("type", "STRING"));
    }
    return params;
  }

  /** Says how each gets its value. */
  void announce(Problems problems) {
    used.forEach(
        (name, place) ->
            problems.add(
                secrets.isSecret(name)
                    ? ProblemKind.IMPORT_CHOICE
                        .at(place, "the secret here is now the param '" + name + "'")
                        .hint("set " + Param.variableOf(name) + " when the job starts")
                    : ProblemKind.IMPORT_CHOICE
                        .at(place, "the placeholder '" + name + "' is now a param")
                        .hint(
                            "give it a 'default', or start the job with --param "
                                + name
                                + "=VALUE")));
  }
}
