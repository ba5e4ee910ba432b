package dev.millrace.compiler.read;

import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.resolve.Parameters;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.wiring.Wiring;
import dev.millrace.testkit.script.Demand;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Step;
import dev.millrace.testkit.script.Subject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.utils.LogicalTypeParser;

/** Reads the tests of one file, and checks what each gives against what it runs. */
final class TestReader {
  private static final int LONGEST_NAME = 500;

  private final Subject subject;
  private final Path path;
  private final Problems problems;
  private final StepReader steps;
  private final ExpectReader expectations;

  TestReader(Subject subject, Path path, Set<Path> dataFiles, Problems problems) {
    this.subject = subject;
    this.path = path;
    this.problems = problems;
    this.expectations = new ExpectReader(subject, problems);
    this.steps = new StepReader(subject, expectations, path, dataFiles, problems);
  }

  /** Does work that keeps the testkit's rules, and gives up at this place if it breaks one. */
  static <T> T at(Location location, ProblemKind kind, Supplier<T> work) {
    try {
      return work.get();
    } catch (Mistake mistake) {
      throw kind.at(location, mistake.problem()).hint(mistake.hint()).abandon();
    }
  }

  static void check(Location location, Runnable rule) {
    var unused =
        at(
            location,
            ProblemKind.BAD_TEST,
            () -> {
              rule.run();
              return true;
            });
  }

  Script test(Yaml.Entry entry) {
    Text name = entry.key();
    if (name.value().isBlank() || name.value().length() > LONGEST_NAME) {
      throw ProblemKind.BAD_VALUE
          .at(name.location(), "a test's name has 1 to " + LONGEST_NAME + " characters")
          .abandon();
    }
    Fields fields = new Fields(entry, TestSection.TEST, problems);
    var unused = fields.description();
    String environment = fields.orElse("env", this::environment, Arguments.NO_ENVIRONMENT);
    Map<String, String> params = new TreeMap<>();
    fields
        .map("params", this::param)
        .forEach(param -> params.put(param.name().value(), param.value().value()));
    List<At<Step>> given = fields.orElse("given", steps::steps, List.of());
    ExpectReader.Outcome outcome =
        fields.orElse("expect", expectations::outcome, ExpectReader.Outcome.NONE);
    Script script =
        fields.sure(
            new Script(
                name.value(),
                new Script.Origin(
                    name.location().file().path(), path.toString(), name.location().line()),
                environment,
                params,
                given.stream().map(At::value).toList(),
                outcome.expected(),
                outcome.failure(),
                Set.of()));
    if (!fields.has("expect") && script.steps().stream().noneMatch(Step.Check.class::isInstance)) {
      throw ExpectReader.nothing(name.location(), "this test").hint("add 'expect'").abandon();
    }
    Demand demand = new Demand(subject, script.given().keySet(), script.watched());
    given.forEach(
        step ->
            problems.check(
                () -> check(step.location(), () -> subject.checkEffect(step.value(), demand))));
    check(name.location(), () -> subject.checkParams(environment, params.keySet()));
    return script;
  }

  private String environment(Yaml.Entry entry) {
    return Values.word(entry, subject.wiring().environments().toArray(String[]::new)).value();
  }

  private Named param(Yaml.Entry entry) {
    Named given = Values.named(entry);
    String name = given.name().value();
    List<Wiring.Value> params = subject.wiring().params();
    Wiring.Value param =
        params.stream()
            .filter(candidate -> candidate.name().equals(name))
            .findFirst()
            .orElseThrow(
                () ->
                    ProblemKind.UNKNOWN_PARAM
                        .at(
                            given.name().location(),
                            "no param '" + name + "' in " + subject.wiring().pipeline())
                        .hint(
                            Suggestions.hint(
                                name, params.stream().map(Wiring.Value::name).toList()))
                        .abandon());
    if (param.secret()) {
      throw ProblemKind.LITERAL_SECRET
          .at(given.name().location(), "the secret '" + name + "' cannot have its value in a test")
          .hint("leave it out, since no connector runs")
          .abandon();
    }
    LogicalType type = LogicalTypeParser.parse(param.type(), subject.loader());
    Parameters.misfit(name, given.value(), type)
        .ifPresent(
            problem -> {
              throw problem.abandon();
            });
    return given;
  }
}
