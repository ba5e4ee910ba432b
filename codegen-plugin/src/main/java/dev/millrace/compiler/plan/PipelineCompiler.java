package dev.millrace.compiler.plan;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.code.Method;
import dev.millrace.compiler.expression.Vocabulary;
import dev.millrace.compiler.lower.Context;
import dev.millrace.compiler.lower.Limits;
import dev.millrace.compiler.lower.LoweredRelation;
import dev.millrace.compiler.lower.LoweredSink;
import dev.millrace.compiler.lower.SourceLowering;
import dev.millrace.compiler.lower.ViewLowering;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.problem.Suggestions;
import dev.millrace.compiler.resolve.CheckedSink;
import dev.millrace.compiler.resolve.CheckedSource;
import dev.millrace.compiler.resolve.Connectors;
import dev.millrace.compiler.resolve.Environments;
import dev.millrace.compiler.resolve.Parameters;
import dev.millrace.compiler.resolve.RelationOrder;
import dev.millrace.compiler.resolve.SettingsCode;
import dev.millrace.compiler.resolve.UserFunctions;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.Mode;
import dev.millrace.compiler.spec.RelationSpec;
import dev.millrace.compiler.spec.SinkSpec;
import dev.millrace.compiler.spec.SourceSpec;
import dev.millrace.compiler.spec.Spec;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.FlinkErrors;
import dev.millrace.compiler.sql.FlinkSql;
import dev.millrace.runtime.Arguments;
import dev.millrace.runtime.Functions;
import dev.millrace.runtime.Job;
import dev.millrace.runtime.Pipeline;
import dev.millrace.runtime.PipelineInfo;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.catalog.SchemaResolver;

/** Takes one spec through every check. Whatever has no problem of its own is checked to the end. */
public final class PipelineCompiler {
  private static final int LONGEST_DESCRIPTION = 2_000;

  private final Spec spec;
  private final Problems problems;
  private final Parameters parameters;
  private final Environments environments;
  private final RelationOrder order;
  private final Connectors connectors;
  private final Map<String, CheckedSource> sources = new LinkedHashMap<>();

  private PipelineCompiler(Spec spec, SchemaResolver schemas, Problems problems) {
    this.spec = spec;
    this.problems = problems;
    this.parameters = new Parameters(spec, problems);
    this.environments = new Environments(spec, problems);
    this.order = new RelationOrder(spec, problems);
    this.connectors = new Connectors(parameters, schemas, problems);
  }

  /** The result is of use only if no error has been added. */
  public static CompiledPipeline compile(
      Spec spec, UserFunctions functions, SchemaResolver schemas, Problems problems) {
    Limits.checkTables(spec);
    return new PipelineCompiler(spec, schemas, problems).compile(functions);
  }

  private CompiledPipeline compile(UserFunctions functions) {
    Method settings = SettingsCode.of(spec, parameters, problems);
    problems.check(() -> Limits.checkCode(spec.name(), settings));
    for (String name : order.names()) {
      if (order.spec(name).orElse(null) instanceof SourceSpec source) {
        problems.check(
            () -> sources.put(name, CheckedSource.of(source, environments, connectors, problems)));
      }
    }
    Code info = info(mode());
    Method undefined = Assembly.define(Map.of(), List.of());
    Job job =
        FlinkErrors.guard(
            () ->
                new InterpretedPipeline(
                        parameters.params(), Map.of(), info, settings, undefined, Outlines.of(spec))
                    .open(parameters.standIns(Arguments.NO_ENVIRONMENT)),
            failure ->
                ProblemKind.CANNOT_PLAN.at(
                    spec.name().location(),
                    "Flink refuses these settings: " + FlinkErrors.brief(failure)));
    Context context = new Context(spec, job, vocabulary(job, functions), problems);
    order.names().forEach(name -> problems.check(() -> lower(name, context)));
    checkRejects(context);

    InterpretedPipeline pipeline =
        new InterpretedPipeline(
            parameters.params(), context.types(), info, settings, undefined, Outlines.of(spec));
    Updates updates = new Updates(context);
    List<LoweredSink> sinks =
        problems.eachThatWorks(spec.sinks(), sink -> sink(sink, context, updates, pipeline));
    Renames.check(spec, problems);
    Method define = Renames.added(spec, Assembly.define(context.relations(), sinks));
    Limits.checkCode(spec.name(), define);
    JobCheck check = new JobCheck(pipeline, parameters, context, updates);
    if (sinks.isEmpty()
        || environments.all().stream().allMatch(environment -> check.check(sinks, environment))) {
      Set<String> planned =
          define
              .walk()
              .flatMap(
                  code ->
                      code instanceof Code.Invoke invoke
                          ? Stream.ofNullable(invoke.relation())
                          : Stream.empty())
              .collect(Collectors.toSet());
      check.checkAlone(
          context.relations().values().stream()
              .filter(
                  relation ->
                      !planned.contains(relation.id()) && !sources.containsKey(relation.id()))
              .toList(),
          Arguments.NO_ENVIRONMENT);
    }
    return new CompiledPipeline(
        spec,
        parameters.declarations(),
        info,
        settings,
        define,
        List.copyOf(context.relations().values()),
        sinks,
        check.inventories());
  }

  private Mode mode() {
    At<Mode> declared = spec.mode();
    for (Map.Entry<String, CheckedSource> source : sources.entrySet()) {
      Optional<String> reason =
          source.getValue().needsStreaming().filter(unused -> order.isUsed(source.getKey()));
      if (reason.isPresent()) {
        if (declared != null && declared.value() == Mode.BATCH) {
          problems.add(
              ProblemKind.NOT_IN_THIS_MODE
                  .at(
                      declared.location(),
                      "a batch job cannot read '" + source.getKey() + "', which " + reason.get())
                  .hint("use 'mode: streaming'"));
        }
        return Mode.STREAMING;
      }
    }
    return declared != null ? declared.value() : Mode.BATCH;
  }

  private Code info(Mode mode) {
    Code info =
        Code.of(
            PipelineInfo.class, mode == Mode.BATCH ? "batch" : "streaming", spec.name().value());
    info =
        spec.description().isEmpty()
            ? info
            : info.call(
                "withDescription", StringUtils.abbreviate(spec.description(), LONGEST_DESCRIPTION));
    info = spec.version() == 1 ? info : info.call("withVersion", spec.version());
    info =
        parameters.params().isEmpty()
            ? info
            : info.call(
                "withParams",
                parameters.params().stream().map(param -> new Code.ParamOf(param.name())).toList());
    return environments.named().isEmpty()
        ? info
        : info.call("withEnvironments", environments.named());
  }

  private Vocabulary vocabulary(Job job, UserFunctions functions) {
    FlinkSql sql = new FlinkSql(job.tables());
    parameters.params().stream()
        .filter(param -> !param.isSecret())
        .forEach(param -> Functions.bind(job.tables(), param, job.arguments().value(param)));
    return new Vocabulary(
        spec, sql, parameters.declared(), functions.register(spec, sql, problems));
  }

  private void lower(String name, Context context) {
    RelationSpec definition = order.spec(name).orElse(null);
    LoweredRelation relation =
        FlinkErrors.guard(
            () -> {
              if (definition instanceof ViewSpec view) {
                return ViewLowering.lower(view, context);
              }
              if (definition == null) {
                return SourceLowering.rejects(context);
              }
              CheckedSource source =
                  Optional.ofNullable(sources.get(name)).orElseThrow(Abandoned::quietly);
              return SourceLowering.lower(
                  source.columns(), source.endpoint(), source.flags(), context);
            },
            failure ->
                ProblemKind.CANNOT_PLAN.at(
                    (definition == null ? spec.name() : definition.name()).location(),
                    "Flink refuses '" + name + "': " + FlinkErrors.brief(failure)));
    Limits.checkCode(relation);
    context.add(relation);
  }

  private void checkRejects(Context context) {
    // Something that could not be read may be what was meant to take them.
    boolean isRead =
        order.isUsed(RelationSpec.REJECTS)
            || (!spec.unreadable().isEmpty() && spec.file().text().contains(RelationSpec.REJECTS))
            || spec.sinks().stream()
                .anyMatch(
                    sink ->
                        Suggestions.nearest(sink.from().value(), List.of(RelationSpec.REJECTS))
                                .isPresent()
                            && order.spec(sink.from().value()).isEmpty());
    for (LoweredRelation relation : context.relations().values()) {
      RelationSpec definition = order.spec(relation.id()).orElse(null);
      Location onError = definition == null ? null : definition.checks().reject();
      if (relation.is(LoweredRelation.Flag.REJECTS) && !isRead) {
        Location late =
            definition instanceof ViewSpec view && view.late() != null
                ? view.late().location()
                : relation.name().location();
        problems.add(
            ProblemKind.UNREAD_REJECTS
                .at(
                    onError != null ? onError : late,
                    "'"
                        + relation.id()
                        + "' can reject rows, but no sink reads 'rejects', so they would be lost")
                .hint("add a sink such as 'rejected: {from: rejects, connector: print}'"));
      }
    }
  }

  private LoweredSink sink(SinkSpec sink, Context context, Updates updates, Pipeline pipeline) {
    CheckedSink checked = CheckedSink.of(sink, environments, connectors, context);
    if (checked.input().is(LoweredRelation.Flag.BROKEN)) {
      throw Abandoned.quietly();
    }
    Limits.checkCode(sink.name(), checked.lowered().method());
    updates.check(checked);
    environments
        .of(sink)
        .forEach(
            (environment, endpoint) -> {
              Configuration settings =
                  pipeline
                      .settings(parameters.standIns(environment))
                      .layered(pipeline.info(), new Configuration(), new Configuration());
              if (endpoint.connector().value().equals("filesystem")
                  && checked.input().is(LoweredRelation.Flag.UNBOUNDED)
                  && !settings.contains(CheckpointingOptions.CHECKPOINTING_INTERVAL)) {
                throw ProblemKind.CONFLICTING_KEYS
                    .at(
                        endpoint.connector().location(),
                        "files appear at each checkpoint, so with 'checkpoint: none'"
                            + Environments.in(environment)
                            + " this sink would never show a row")
                    .abandon();
              }
            });
    return checked.lowered();
  }
}
