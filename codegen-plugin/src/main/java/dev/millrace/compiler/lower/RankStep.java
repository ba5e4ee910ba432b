package dev.millrace.compiler.lower;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Expr;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.ViewSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The keys that number rows and keep the first: {@code deduplicate} and {@code top}. */
final class RankStep {
  private static final String PLACE = "$place";

  private RankStep() {}

  /** Returns the key, if the view has a version of each of its rows for any time. */
  static List<Field> deduplicate(Flow flow, ViewSpec.Deduplicate step) {
    Location location = step.location();
    Optional<Expr> by =
        Optional.ofNullable(step.by())
            .map(text -> Ordering.key(flow, text, "order"))
            .or(
                () ->
                    TimeColumns.only(flow.scope())
                        .map(time -> Expr.of(time, flow.scope(), location)));
    List<Expr> key =
        flow.problems().each(step.key(), text -> Ordering.key(flow, text, "deduplicate"));
    if (by.isEmpty() && !flow.isStreaming()) {
      throw ProblemKind.MISSING_KEY
          .at(
              location,
              "'deduplicate' needs 'by', since rows have no order of arrival in batch mode")
          .hint("name the column that tells which row is first")
          .abandon();
    }
    by.ifPresent(expr -> flow.reads(expr.origins()));
    Optional<Field> time = by.map(Expr::column).filter(field -> field.is(Trait.EVENT_TIME));
    boolean inArrivalOrder =
        by.isEmpty()
            || by.map(Expr::column)
                .filter(field -> TimeColumns.isProcessingTime(flow.scope(), field))
                .isPresent();
    String order = by.map(Expr::sql).orElse("PROCTIME()") + (step.keepLast() ? " DESC" : "");
    boolean perWindow = Lateness.beforeStepPerWindow(flow, columns(key), location, "deduplication");
    boolean isFinal = perWindow || (inArrivalOrder && !step.keepLast());
    if (!isFinal && !step.keepLast() && flow.isStreaming()) {
      // On a time attribute Flink waits for the watermark, and drops what comes later.
      isFinal = time.isPresent() && (flow.view().late() != null || time.get().is(Trait.PUNCTUAL));
      if (isFinal) {
        Lateness.beforeOrderedStep(flow, time.orElseThrow(), location, "deduplication");
      } else {
        order = Ordering.forFirstRow(List.of(new Ordering(by.orElseThrow(), false, false)));
      }
    }
    if (!isFinal) {
      flow.updates(location, "deduplicate");
    }
    if (!perWindow) {
      flow.grows(location, "deduplicate");
    }
    time.filter(unused -> !perWindow).ifPresent(field -> onlyTime(flow, field, location));
    keep(flow, location, key, order, 1, null);
    return step.keepLast() && time.isPresent() && columns(key).size() == key.size()
        ? columns(key)
        : List.of();
  }

  static void top(Flow flow, ViewSpec.Top top) {
    Optional<List<Expr>> per =
        flow.problems()
            .attempt(
                () -> flow.problems().each(top.per(), text -> Ordering.key(flow, text, "rank")));
    Optional<List<Ordering>> order =
        flow.problems().attempt(() -> Ordering.of(flow, top.orderBy()));
    Text rank = top.rank();
    if (rank != null && flow.scope().named(rank.value()).isPresent()) {
      throw ProblemKind.REPEATED_COLUMN
          .at(rank.location(), "there is already a column '" + rank + "'")
          .abandon();
    }
    if (per.isEmpty() || order.isEmpty()) {
      throw Abandoned.quietly();
    }
    boolean perWindow =
        Lateness.beforeStepPerWindow(flow, columns(per.get()), top.location(), "rank");
    if (!perWindow) {
      flow.updates(top.location(), "top");
      if (!per.get().isEmpty()) {
        flow.grows(top.location(), "top");
      }
    }
    String orderBy =
        top.n() == 1 && flow.isStreaming() && !perWindow
            ? Ordering.forFirstRow(order.get())
            : Ordering.sql(order.get());
    Optional.ofNullable(order.get().get(0).expr().column())
        .filter(field -> top.n() == 1 && !perWindow && field.is(Trait.EVENT_TIME))
        .ifPresent(field -> onlyTime(flow, field, top.location()));
    keep(flow, top.location(), per.get(), orderBy, top.n(), rank == null ? null : rank.value());
    if (rank != null && flow.isStreaming()) {
      // A later filter on the place would become part of the rank, which Flink may then run
      // wrongly.
      flow.finishSteps(top.location());
    }
  }

  /** Flink 2.2.1 keeps a row by the first event time that it has, whichever the order names. */
  private static void onlyTime(Flow flow, Field time, Location location) {
    flow.retag(
        field ->
            field.physical().equals(time.physical()) ? field : field.without(Trait.EVENT_TIME));
    TimeColumns.makePlain(flow, location);
  }

  /** The Table API has no ROW_NUMBER. Flink plans this shape as a rank or a deduplication. */
  private static void keep(
      Flow flow,
      Location location,
      List<Expr> per,
      String orderBy,
      int count,
      @Nullable String rank) {
    String partition =
        per.isEmpty()
            ? ""
            : per.stream().map(Expr::sql).collect(joining(", ", "PARTITION BY ", " "));
    String name = rank == null ? PLACE : rank;
    Code number =
        Code.expressions(
                "callSql",
                new Code.SqlText("ROW_NUMBER() OVER (" + partition + "ORDER BY " + orderBy + ")"))
            .call("as", name);
    Code place = new Code.StepColumn(name);
    Code kept = place.call(count == 1 ? "isEqual" : "isLessOrEqual", count);
    List<Field> fields = new ArrayList<>(flow.scope().fields());
    if (rank != null) {
      fields.add(Field.made(rank, Set.of()));
    }
    flow.apply(
        location,
        "ranked",
        table -> {
          Code ranked = table.call("addColumns", number).call("where", kept);
          return rank == null ? ranked.call("dropColumns", place) : ranked;
        },
        fields);
  }

  private static List<Field> columns(List<Expr> expressions) {
    return expressions.stream().map(Expr::column).filter(Objects::nonNull).toList();
  }
}
