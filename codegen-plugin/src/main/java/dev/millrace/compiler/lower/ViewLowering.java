package dev.millrace.compiler.lower;

import static java.util.Objects.requireNonNull;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.lower.LoweredRelation.Flag;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.problem.Problems;
import dev.millrace.compiler.spec.ChecksSpec;
import dev.millrace.compiler.spec.JoinSpec;
import dev.millrace.compiler.spec.Named;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.PlannedTable;
import dev.millrace.compiler.sql.TableNames;
import dev.millrace.compiler.sql.Token;
import dev.millrace.runtime.Check;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lowers a view, key by key in the order that they apply. */
public final class ViewLowering {
  private final ViewSpec view;
  private final Context context;
  private final Flow flow;
  private List<String> key = List.of();

  private ViewLowering(ViewSpec view, Context context) {
    this.view = view;
    this.context = context;
    this.flow = new Flow(view, context);
  }

  public static LoweredRelation lower(ViewSpec view, Context context) {
    return new ViewLowering(view, context).lower(true);
  }

  /** The names of the relations that a view reads, which may not all exist. */
  public static List<Text> inputsOf(ViewSpec view) {
    if (view.body() instanceof ViewSpec.Steps steps) {
      return Stream.concat(Stream.of(steps.from()), steps.joins().stream().map(JoinSpec::with))
          .toList();
    }
    if (view.body() instanceof ViewSpec.Union union) {
      return union.inputs();
    }
    Text sql = ((ViewSpec.Query) view.body()).sql();
    String own = view.name().value();
    return TableNames.in(sql).stream()
        .filter(
            name ->
                !name.value().equals(own)
                    || !TableNames.definesItself(Token.split(sql.value()), own))
        .toList();
  }

  private LoweredRelation lower(boolean deduplicates) {
    int failures = context.problems().failures();
    if (view.body() instanceof ViewSpec.Steps steps) {
      steps(steps, deduplicates);
    } else if (view.body() instanceof ViewSpec.Union union) {
      UnionView.apply(flow, union.inputs());
    } else {
      QueryView.apply(flow, ((ViewSpec.Query) view.body()).sql());
    }
    Limits.checkColumns(view.name(), flow.scope().fields().size());
    if (flow.isStreaming()) {
      context.problems().check(this::checkRanks);
      lifetime();
    }
    context.problems().check(this::checks);
    if (context.problems().failures() > failures) {
      flow.set(Flag.BROKEN);
    }
    if (!deduplicates) {
      return flow.finish("versions", List.of(), null);
    }
    // A batch job has no history of a table, so a temporal join needs the rows that this view
    // drops.
    boolean needsVersions =
        !key.isEmpty() && !flow.isStreaming() && !flow.is(Flag.BROKEN) && isJoinedAsOf();
    return flow.finish(
        "from", key, needsVersions ? new ViewLowering(view, context).lower(false).method() : null);
  }

  private void steps(ViewSpec.Steps steps, boolean deduplicates) {
    Problems problems = context.problems();
    problems.each(inputsOf(view), context::relation);
    LoweredRelation input = context.relation(steps.from());
    String alias = (steps.alias() != null ? steps.alias() : steps.from()).value();
    flow.start(
        steps.from().location(),
        "input",
        alias,
        flow.take(input, Input.Access.ROWS).call("table"),
        unused -> input.fieldsAs(alias));
    if (flow.isStreaming()
        && (view.stateTtl() != null
            || steps.joins().stream().anyMatch(join -> join.stateTtl() != null))) {
      flow.apply(steps.from().location(), "input", flow::onlyForThisView);
    }
    steps.joins().forEach(join -> JoinStep.apply(flow, join, steps.where()));
    steps.unnests().forEach(unnest -> UnnestStep.apply(flow, unnest));
    filter(steps.where());
    boolean rowByRow =
        view.stateTtl() == null
            && steps.joins().isEmpty()
            && steps.unnests().isEmpty()
            && steps.window() == null
            && steps.grouping() == null
            && steps.distinct() == null
            && steps.top() == null
            && steps.orderBy().isEmpty()
            && steps.limit() == null;
    if (rowByRow
        && steps.deduplicate() == null
        && steps.where() == null
        && view.checks().conditions().isEmpty()
        && input.is(Flag.LOOKUP)) {
      flow.set(Flag.LOOKUP);
    }
    List<String> tableKey = new ArrayList<>();
    ViewSpec.Deduplicate deduplicate = steps.deduplicate();
    if (deduplicate != null && deduplicates) {
      problems.check(
          () ->
              RankStep.deduplicate(flow, deduplicate)
                  .forEach(field -> tableKey.add(field.physical())));
    } else if (rowByRow
        && steps.where() == null
        && input.facts().versions() == null
        && input.uses().isEmpty()) {
      tableKey.addAll(input.facts().key());
    }
    if (steps.grouping() != null) {
      boolean keepsWindowTime =
          steps.select().stream()
                  .anyMatch(item -> item.expression().value().contains(WindowStep.TIME))
              || (steps.having() != null && steps.having().value().contains(WindowStep.TIME));
      GroupStep.apply(flow, steps.grouping(), steps.window(), keepsWindowTime);
      if (flow.isStreaming()
          && (steps.having() != null || !steps.select().isEmpty() || !steps.except().isEmpty())) {
        // Or else the optimizer would let these decide which groups and aggregates are stored.
        flow.finishSteps(steps.grouping().location());
      }
    } else if (steps.window() != null) {
      WindowStep.apply(
          flow, steps.window(), List.of(), steps.top() != null || steps.distinct() != null);
    }
    filter(steps.having());
    Map<String, String> passedOn = SelectStep.apply(flow, steps.select(), steps.except());
    boolean keepsRows =
        steps.distinct() == null
            && steps.top() == null
            && steps.limit() == null
            && view.checks().conditions().isEmpty();
    if (keepsRows
        && steps.window() == null
        && steps.grouping() == null
        && passedOn.keySet().containsAll(tableKey)) {
      key = tableKey.stream().map(column -> requireNonNull(passedOn.get(column))).toList();
    }
    distinct(steps.distinct());
    if (steps.top() != null) {
      RankStep.top(flow, steps.top());
    }
    problems.check(() -> SortStep.apply(flow, steps.orderBy(), steps.limit()));
    if (flow.isStreaming()) {
      Statefulness.ofSteps(flow, steps);
    }
  }

  private void filter(@Nullable Text condition) {
    if (condition != null) {
      context
          .problems()
          .check(
              () -> {
                Expr expr = flow.expressions().condition(condition, flow.scope());
                flow.filtersBy(expr);
                Code code = flow.translate(expr, flow.scope());
                flow.apply(condition.location(), "filtered", table -> table.call("where", code));
              });
    }
  }

  private void distinct(@Nullable Location location) {
    if (location != null) {
      flow.readsAll(flow.scope().fields());
      if (!Lateness.beforeStepPerWindow(flow, flow.scope().fields(), location, "'distinct'")) {
        flow.updates(location, "distinct");
        flow.grows(location, "distinct");
      }
      flow.apply(
          location,
          "unique",
          table -> table.call("distinct"),
          flow.scope().fields().stream()
              .map(
                  field ->
                      field.name().equals(WindowStep.TIME)
                          ? field
                          : field.without(Field.Trait.EVENT_TIME).with(Field.Trait.UNTIMED))
              .toList());
      TimeColumns.makePlain(flow, location);
    }
  }

  /**
   * A rank whose numbering and filter are in two views is beyond the reach of either's lowering.
   */
  private void checkRanks() {
    if (flow.is(Flag.NUMBERED)
        && !flow.is(Flag.BROKEN)
        && context
            .plan(flow.scope().table())
            .filter(plan -> plan.operators().contains(PlannedTable.FAULTY_RANK))
            .isPresent()) {
      throw ProblemKind.NOT_IN_THIS_MODE
          .at(
              view.name().location(),
              "'"
                  + view.name()
                  + "' keeps the first of rows that another view numbers, which Flink gets wrong on a stream")
          .hint("use 'top' or 'deduplicate', or number and filter the rows in one 'sql' view")
          .abandon();
    }
  }

  private void lifetime() {
    if (view.stateTtl() != null) {
      flow.expire(view.stateTtl(), flow.inputTables());
    } else if (flow.is(Flag.UNBOUNDED)) {
      flow.growing()
          .ifPresent(
              step ->
                  context
                      .problems()
                      .add(
                          ProblemKind.UNBOUNDED_STATE
                              .at(
                                  step.location(),
                                  "the "
                                      + step.value()
                                      + " of '"
                                      + view.name()
                                      + "' keeps state that grows with its keys, for ever")
                              .hint(
                                  "'state-ttl' lets old state expire, which can change results")));
    }
  }

  private void checks() {
    ChecksSpec spec = view.checks();
    if (spec.conditions().isEmpty()) {
      return;
    }
    flow.label(view.name().value());
    List<Code> checks =
        context
            .problems()
            .each(
                spec.conditions(),
                check -> {
                  Expr condition = flow.expressions().condition(check.value(), flow.scope());
                  return checkCode(check, condition, flow.decisive(condition));
                });
    flow.readsAll(flow.scope().fields());
    if (spec.reject() != null) {
      flow.set(Flag.REJECTS);
    }
    Code unchecked = flow.variable();
    Code screen = flow.screen();
    flow.apply(
        view.name().location(),
        "checked",
        unused ->
            screen.call(spec.reject() != null ? "rejectBad" : "failOnBad", unchecked, checks));
  }

  static Code checkCode(Named check, Expr condition, Code code) {
    return Code.of(
        Check.class,
        "of",
        check.name().value(),
        code,
        condition.reads().values().stream().map(Field::reference).toList());
  }

  private boolean isJoinedAsOf() {
    return context.spec().definitions().relations().stream()
        .flatMap(
            relation ->
                relation instanceof ViewSpec other && other.body() instanceof ViewSpec.Steps steps
                    ? steps.joins().stream()
                    : Stream.empty())
        .anyMatch(
            join ->
                join.asOf() != null
                    && !join.isLookup()
                    && join.with().value().equals(view.name().value()));
  }
}
