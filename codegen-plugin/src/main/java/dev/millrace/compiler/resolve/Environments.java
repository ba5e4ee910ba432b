package dev.millrace.compiler.resolve;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.spec.EndpointSpec;
import dev.millrace.compiler.spec.EnvironmentSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Arguments;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** The environments of one pipeline, and the code that chooses between them. */
public final class Environments {
  private final Spec spec;

  public Environments(Spec spec, Problems problems) {
    this.spec = spec;
    List<String> sources =
        spec.definitions().relations().stream()
            .filter(SourceSpec.class::isInstance)
            .map(source -> source.name().value())
            .toList();
    List<String> sinks = spec.sinks().stream().map(sink -> sink.name().value()).toList();
    for (EnvironmentSpec environment : spec.environments()) {
      environment
          .sources()
          .forEach(change -> problems.check(() -> requireAmong(change.table(), "source", sources)));
      environment
          .sinks()
          .forEach(change -> problems.check(() -> requireAmong(change.table(), "sink", sinks)));
    }
  }

  /** Those that the spec names. */
  public List<String> named() {
    return spec.environments().stream().map(environment -> environment.name().value()).toList();
  }

  /** Also the one of a job that is started without any. */
  public List<String> all() {
    return Stream.concat(Stream.of(Arguments.NO_ENVIRONMENT), named().stream()).toList();
  }

  /** Where a source is, by environment. */
  public Map<String, EndpointSpec> of(SourceSpec source) {
    return endpoints(source.name(), source.endpoint(), EnvironmentSpec::sources);
  }

  /** Where a sink is, by environment. */
  public Map<String, EndpointSpec> of(SinkSpec sink) {
    return endpoints(sink.name(), sink.endpoint(), EnvironmentSpec::sinks);
  }

  /** The end of a message about something that is wrong in one environment. */
  public static String in(String environment) {
    return environment.isEmpty() ? "" : " in the environment '" + environment + "'";
  }

  /** Code that is one of these, by the job's environment. */
  static Code choose(Code arguments, Map<String, Code> byEnvironment) {
    Code usual = requireNonNull(byEnvironment.get(Arguments.NO_ENVIRONMENT));
    Map<String, Code> others = new LinkedHashMap<>(byEnvironment);
    others.values().removeIf(usual::equals);
    return others.isEmpty() ? usual : new Code.Choice(arguments.call("environment"), others, usual);
  }

  private Map<String, EndpointSpec> endpoints(
      Text table,
      EndpointSpec usual,
      Function<EnvironmentSpec, List<EnvironmentSpec.Change>> changes) {
    Map<String, EndpointSpec> endpoints =
        new LinkedHashMap<>(Map.of(Arguments.NO_ENVIRONMENT, usual));
    for (EnvironmentSpec environment : spec.environments()) {
      endpoints.put(
          environment.name().value(),
          changes.apply(environment).stream()
              .filter(change -> change.table().value().equals(table.value()))
              .findFirst()
              .map(change -> change.applyTo(usual))
              .orElse(usual));
    }
    return endpoints;
  }

  private void requireAmong(Text name, String kind, List<String> names) {
    if (!names.contains(name.value())) {
      throw spec.undefined(
          name.value(),
          ProblemKind.UNKNOWN_RELATION
              .at(name.location(), "no " + kind + " '" + name + "'")
              .hint(Suggestions.hint(name.value(), names)));
    }
  }
}
