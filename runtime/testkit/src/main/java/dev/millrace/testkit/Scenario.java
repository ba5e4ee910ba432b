package dev.millrace.testkit;

import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Param;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.RelationType;
import dev.millrace.runtime.stream.Change;
import dev.millrace.testkit.run.TestRun;
import dev.millrace.testkit.script.Columns;
import dev.millrace.testkit.script.Demand;
import dev.millrace.testkit.script.Expectation;
import dev.millrace.testkit.script.Mistake;
import dev.millrace.testkit.script.Script;
import dev.millrace.testkit.script.Step;
import dev.millrace.testkit.script.Subject;
import dev.millrace.testkit.script.Target;
import dev.millrace.testkit.script.TextRow;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A test of a pipeline, in Java. Each step gives a new scenario, so tests can share a beginning.
 * Nothing runs until {@link #expect}, {@link #expectFailure}, {@link #rows} or {@link #changes}.
 */
public final class Scenario {
  private final Pipeline pipeline;
  private final Subject subject;
  private final String environment;
  private final Map<String, String> params;
  private final List<Step> steps;

  private Scenario(
      Pipeline pipeline, String environment, Map<String, String> params, List<Step> steps) {
    this.pipeline = pipeline;
    this.subject = Trial.subjectOf(pipeline);
    this.environment = environment;
    this.params = params;
    this.steps = steps;
  }

  /** Starts from a generated class, such as {@code new OrdersPipeline()}. */
  public static Scenario of(Pipeline pipeline) {
    return new Scenario(pipeline, Arguments.NO_ENVIRONMENT, Map.of(), List.of());
  }

  /** Takes the defaults and settings of one of the spec's environments. */
  public Scenario env(String name) {
    return new Scenario(pipeline, name, params, steps);
  }

  public <T> Scenario param(Param<T> param, T value) {
    String text =
        value instanceof byte[] bytes
            ? HexFormat.of().formatHex(bytes)
            : value instanceof Duration duration ? duration.toMillis() + "ms" : value.toString();
    Map<String, String> all = new HashMap<>(params);
    all.put(param.name(), text);
    return new Scenario(pipeline, environment, all, steps);
  }

  /**
   * Rows arrive from a source, or in place of a view's own. The job works out a source's computed
   * columns, so their values here are passed over.
   */
  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final <T> Scenario given(RelationType<T> type, T... rows) {
    return given(type, List.of(rows));
  }

  public <T> Scenario given(RelationType<T> type, List<T> rows) {
    return givenChanges(type, rows.stream().map(Change::insert).toList());
  }

  @SafeVarargs
  @SuppressWarnings("varargs") // The array is only read.
  public final <T> Scenario givenChanges(RelationType<T> type, Change<T>... changes) {
    return givenChanges(type, List.of(changes));
  }

  public <T> Scenario givenChanges(RelationType<T> type, List<Change<T>> changes) {
    Typed<T> typed = new Typed<>(subject, type);
    return arrive(
        type,
        columns ->
            changes.stream().map(change -> typed.text(change).only(columns.names())).toList());
  }

  /** The rows of a CSV file with a header, or of a JSON file. */
  public Scenario givenFile(RelationType<?> type, Path file) {
    return then(new Step.Rows(Typed.nameOf(subject, type), List.of(), file.toString()));
  }

  /** Records for the source's own format to read, which may find them unreadable. */
  public Scenario givenText(RelationType<?> source, String... records) {
    return arrive(source, columns -> Stream.of(records).map(TextRow::ofRecord).toList());
  }

  private Scenario arrive(RelationType<?> type, Function<Columns, List<TextRow>> reader) {
    String relation = Typed.nameOf(subject, type);
    Columns columns = subject.inputColumns(relation, ZoneOffset.UTC);
    List<TextRow> rows = reader.apply(columns);
    rows.forEach(row -> subject.checkGiven(relation, columns, row));
    return then(new Step.Rows(relation, rows, null));
  }

  /** No more rows are due at or before this time. */
  public Scenario watermark(RelationType<?> type, LocalDateTime time) {
    return watermark(type, time.toString());
  }

  /** No more rows are due at or before this instant. */
  public Scenario watermark(RelationType<?> type, Instant time) {
    return watermark(type, time.toString());
  }

  private Scenario watermark(RelationType<?> type, String time) {
    Step.Watermark step = new Step.Watermark(Typed.nameOf(subject, type), time);
    var unused = subject.watermark(step, ZoneOffset.UTC);
    return then(step);
  }

  /** The job stops with a savepoint, and starts again from it. */
  public Scenario restart() {
    subject.checkStreaming("restarts");
    return then(new Step.Restart());
  }

  /** These must hold for what the job has emitted after the steps so far. */
  public Scenario expectSoFar(Expect<?> first, Expect<?>... others) {
    subject.checkStreaming("results before its end");
    return then(new Step.Check(expectations(first, others), steps.size()));
  }

  /** Runs the steps, ends the input, and fails unless all of these hold. */
  public void expect(Expect<?> first, Expect<?>... others) {
    var unused = trial(expectations(first, others), null, Set.of()).run(run -> true);
  }

  /** Runs the steps, and fails unless the job fails with this in its message. */
  public void expectFailure(String part) {
    if (part.isBlank()) {
      throw new Mistake("any failure has this in its message", "name a part of the message");
    }
    var unused =
        trial(List.of(), new Script.Failure(part, Typed.caller().line()), Set.of())
            .run(run -> true);
  }

  /** Runs the steps, ends the input, and gives the relation's final rows. */
  public <T> List<T> rows(RelationType<T> type) {
    return read(type, TestRun::rows).stream().map(Change::row).toList();
  }

  /** Runs the steps, ends the input, and gives every change to the relation. */
  public <T> List<Change<T>> changes(RelationType<T> type) {
    return read(type, TestRun::changes);
  }

  private <T> List<Change<T>> read(
      RelationType<T> type, BiFunction<TestRun, Target, List<TextRow>> reader) {
    Typed<T> typed = new Typed<>(subject, type);
    return trial(List.of(), null, Set.of(type.name()))
        .run(run -> reader.apply(run, new Target(type.name(), false)))
        .orElseThrow()
        .stream()
        .map(typed::change)
        .toList();
  }

  private Trial trial(
      List<Expectation> expected, Script.@Nullable Failure failure, Set<String> read) {
    Script script =
        new Script("", Typed.caller(), environment, params, steps, expected, failure, read);
    Demand demand = new Demand(subject, script.given().keySet(), script.watched());
    steps.forEach(step -> subject.checkEffect(step, demand));
    return new Trial(pipeline, script, false);
  }

  private List<Expectation> expectations(Expect<?> first, Expect<?>... others) {
    return Stream.concat(Stream.of(first), Stream.of(others))
        .map(each -> each.of(subject))
        .toList();
  }

  private Scenario then(Step step) {
    return new Scenario(
        pipeline, environment, params, Stream.concat(steps.stream(), Stream.of(step)).toList());
  }
}
