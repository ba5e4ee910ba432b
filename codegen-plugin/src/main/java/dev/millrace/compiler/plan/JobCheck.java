package dev.millrace.compiler.plan;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.lower.Context;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.lower.TimeColumns;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.Problem;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.resolve.Environments;
import dev.millrace.compiler.resolve.Parameters;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.runtime.Endpoint;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Relation;
import dev.millrace.runtime.Sink;
import dev.millrace.runtime.upgrade.Inventory;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.table.api.StatementSet;
import org.apache.flink.table.api.Table;
import org.codehaus.commons.compiler.CompileException;

/**
 * Plans a job as its start will and, if Flink objects, finds the views and sinks that it objects
 * to.
 */
final class JobCheck {
  private static final int MOST_PLANNED_SINGLY = 50;
  private static final Pattern TIME_COLUMN =
      Pattern.compile(
          "(?i)(?:DESCRIPTOR\\s*\\(|AS\\s+OF\\s|ORDER\\s+BY\\s)\\s*(?:\\w+\\.)?(`[^`]+`|[\\p{L}\\w]+)");

  private final InterpretedPipeline pipeline;
  private final Parameters parameters;
  private final Context context;
  private final Updates updates;
  private final Map<String, Inventory> inventories = new HashMap<>();

  JobCheck(InterpretedPipeline pipeline, Parameters parameters, Context context, Updates updates) {
    this.pipeline = pipeline;
    this.parameters = parameters;
    this.context = context;
    this.updates = updates;
  }

  /** Tells whether the job plans. */
  boolean check(List<LoweredSink> sinks, String environment) {
    Optional<Throwable> failure =
        failureOf(environment, define(sinks), job -> inventories.put(environment, job.inventory()));
    if (failure.isEmpty()) {
      return true;
    }
    Problems problems = context.problems();
    int failures = problems.failures();
    Set<String> failed = checkAlone(List.copyOf(context.relations().values()), environment);
    for (LoweredSink sink : sinks) {
      if (!failed.contains(sink.spec().from().value())) {
        failureOf(environment, define(List.of(sink)), unused -> {})
            .ifPresent(cause -> problems.add(explain(sink.spec(), cause, environment)));
      }
    }
    if (problems.failures() == failures) {
      problems.add(
          cannotPlan(context.spec().name(), "these sinks as one job", failure.get(), environment));
    }
    return false;
  }

  /** Of the job in each environment in which it has planned. */
  Map<String, Inventory> inventories() {
    return Map.copyOf(inventories);
  }

  /** Plans relations without their sinks, and returns those that fail or read one that does. */
  Set<String> checkAlone(List<LoweredRelation> relations, String environment) {
    Set<String> failed = new HashSet<>();
    if (relations.size() > MOST_PLANNED_SINGLY
        && relations.stream().noneMatch(relation -> relation.is(LoweredRelation.Flag.BROKEN))) {
      // What leads to a relation that plans nearly always plans too, which spares most of a long
      // chain.
      relations = withoutInputsOfThoseThatPlan(relations, environment);
    }
    for (LoweredRelation relation : relations) {
      if (relation.is(LoweredRelation.Flag.BROKEN)
          || updates.inputsOf(relation).anyMatch(input -> failed.contains(input.id()))) {
        failed.add(relation.id());
      } else {
        failureOf(relation, environment)
            .ifPresent(
                cause -> {
                  failed.add(relation.id());
                  context.problems().add(explain(relation, cause, environment));
                });
      }
    }
    return failed;
  }

  private List<LoweredRelation> withoutInputsOfThoseThatPlan(
      List<LoweredRelation> relations, String environment) {
    Set<String> read =
        relations.stream()
            .flatMap(updates::inputsOf)
            .map(LoweredRelation::id)
            .collect(Collectors.toSet());
    Deque<LoweredRelation> open =
        new ArrayDeque<>(
            relations.stream()
                .filter(last -> !read.contains(last.id()) && failureOf(last, environment).isEmpty())
                .toList());
    Set<String> sound = new HashSet<>();
    while (!open.isEmpty()) {
      LoweredRelation relation = open.pop();
      if (sound.add(relation.id())) {
        updates.inputsOf(relation).forEach(open::add);
      }
    }
    return relations.stream().filter(relation -> !sound.contains(relation.id())).toList();
  }

  /** Only the whole job shows whether {@code rejects} is updated. */
  private Problem explain(SinkSpec sink, Throwable failure, String environment) {
    LoweredRelation from = requireNonNull(context.relations().get(sink.from().value()));
    if (RefusedLookup.isCauseOf(failure)) {
      return RefusedLookup.problem(failure, from, context.spec(), updates);
    }
    return FlinkErrors.all(failure).matches("(?s).*Table sink .* doesn't support consuming.*")
        ? updates.appendOnly(sink, from, environment)
        : cannotPlan(sink.name(), "the sink '" + sink.name() + "'", failure, environment);
  }

  private Problem explain(LoweredRelation relation, Throwable failure, String environment) {
    String text = FlinkErrors.all(failure);
    Location location = relation.name().location();
    Optional<LoweredRelation> updating =
        updates.inputsOf(relation).filter(updates::isUpdating).findFirst();
    Matcher refusal =
        Pattern.compile("(\\w+) doesn't support consuming (update|delete)").matcher(text);
    if (refusal.find()) {
      String step =
          refusal
              .group(1)
              .replaceFirst("^StreamPhysical", "")
              .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
              .toLowerCase(Locale.ROOT);
      return ProblemKind.NOT_IN_THIS_MODE
          .at(
              location,
              "the " + step + " of '" + relation.id() + "' cannot take rows that are updated")
          .hint(
              updating.map(updates::cause).orElse("an earlier step of the view makes the updates")
                  + "\nput this step first, or use 'mode: batch' if the sources end");
    }
    if (RefusedLookup.isCauseOf(failure)) {
      return RefusedLookup.problem(failure, relation, context.spec(), updates);
    }
    Matcher unmerged =
        Pattern.compile("method 'merge' in class '[\\w.]*\\.(\\w+?)(AggFunction)?['$]")
            .matcher(text);
    if (unmerged.find()) {
      return ProblemKind.NOT_IN_THIS_MODE
          .at(
              location,
              "the windows of '"
                  + relation.id()
                  + "' merge partial results on a stream, which "
                  + unmerged
                      .group(1)
                      .replaceAll("(?<=[a-z])(?=[A-Z])", "_")
                      .toUpperCase(Locale.ROOT)
                  + " cannot do")
          .hint(
              "aggregate with MIN or MAX of the time and join the row back, or use a tumbling window");
    }
    if (text.matches("(?is).*(time[- ]attribute|rowtime attribute|rowtime or proctime).*")
        && context.isStreaming()) {
      return ProblemKind.NO_TIME_ATTRIBUTE
          .at(
              location,
              "in streaming mode '"
                  + relation.id()
                  + "' needs a time attribute"
                  + plainTime(relation)
                      .map(name -> ", and '" + name + "' is none")
                      .orElse(": " + FlinkErrors.brief(failure)))
          .hint(TimeColumns.HOW_TO_GET_ONE);
    }
    return cannotPlan(relation.name(), "'" + relation.id() + "'", failure, environment);
  }

  /** The first column that the view's SQL goes by, and that is no event time in any input. */
  private Optional<String> plainTime(LoweredRelation relation) {
    Set<String> times =
        updates
            .inputsOf(relation)
            .flatMap(input -> input.scope().with(Field.Trait.EVENT_TIME).stream())
            .map(Field::name)
            .collect(Collectors.toSet());
    return relation
        .method()
        .walk()
        .flatMap(
            code ->
                code instanceof Code.SqlText sql
                    ? TIME_COLUMN.matcher(sql.text()).results()
                    : Stream.empty())
        .map(found -> found.group(1).replace("`", ""))
        .filter(name -> !times.contains(name))
        .findFirst();
  }

  private Problem cannotPlan(Text place, String what, Throwable failure, String environment) {
    String reason =
        FlinkErrors.cause(failure, CompileException.class).isPresent()
            ? "the code that it generates does not compile"
            : FlinkErrors.brief(failure);
    return ProblemKind.CANNOT_PLAN.at(
        place.location(),
        "Flink cannot run "
            + what
            + " in "
            + (context.isStreaming() ? "streaming" : "batch")
            + " mode"
            + Environments.in(environment)
            + ": "
            + reason);
  }

  private Function<Job, StatementSet> define(List<LoweredSink> sinks) {
    return job ->
        (StatementSet)
            pipeline.run(
                Renames.added(context.spec(), Assembly.define(context.relations(), sinks)), job);
  }

  private Optional<Throwable> failureOf(LoweredRelation relation, String environment) {
    return failureOf(
        environment,
        job -> {
          Table table =
              ((Relation<?>) pipeline.run(Assembly.relation(context.relations(), relation), job))
                  .table();
          String sink =
              job.sink(Sink.of("probe", relation.type().schema(), Endpoint.of("blackhole")));
          return job.tables().createStatementSet().add(table.insertInto(sink));
        },
        unused -> {});
  }

  private Optional<Throwable> failureOf(
      String environment, Function<Job, StatementSet> define, Consumer<Job> planned) {
    return FlinkErrors.failureOf(
        () -> {
          Job job = pipeline.open(parameters.standIns(environment));
          GeneratedOperators.compile(job.plan(define.apply(job)));
          planned.accept(job);
        });
  }
}
