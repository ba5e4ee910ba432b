package dev.millrace.compiler.lower;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Scope;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.At;
import dev.millrace.compiler.spec.ViewSpec;
import dev.millrace.compiler.sql.PlannedTable;
import dev.millrace.runtime.Late;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.function.UnaryOperator;

/** The {@code late} key: takes out the rows that a step would lose, before they reach it. */
final class Lateness {
  private Lateness() {}

  /** Whether rows can arrive behind this column's watermark. */
  static boolean threatens(Flow flow, Field time) {
    return flow.isStreaming() && time.is(Field.Trait.EVENT_TIME) && !time.is(Field.Trait.PUNCTUAL);
  }

  /** For a step that needs its rows ahead of the watermark. */
  static void beforeOrderedStep(Flow flow, Field time, Location location, String step) {
    if (threatens(flow, time)) {
      screen(flow, behindWatermark(time), time, location, step);
      flow.retag(
          field ->
              field.physical().equals(time.physical()) ? field.with(Field.Trait.PUNCTUAL) : field);
    }
  }

  /** For a step that works per window, if these keys are the bounds of one. Tells if they are. */
  static boolean beforeStepPerWindow(
      Flow flow, Collection<Field> keys, Location location, String step) {
    List<Field> bounds = keys.stream().filter(key -> key.is(Field.Trait.WINDOW_BOUND)).toList();
    if (bounds.size() < 2) {
      return false;
    }
    if (flow.isStreaming() && !bounds.get(0).is(Field.Trait.PUNCTUAL)) {
      Field time = timeBeside(flow.scope(), location, step);
      screen(flow, inClosedWindow(time, bounds), time, location, step);
    }
    return true;
  }

  static Code behindWatermark(Field time) {
    return Code.of(Late.class, "behindWatermark", time.reference());
  }

  /** Of a window's two bounds, in either order. */
  static Code inClosedWindow(Field time, List<Field> bounds) {
    return Code.of(
        Late.class,
        "inClosedWindow",
        time.reference(),
        bounds.get(0).reference(),
        bounds.get(1).reference());
  }

  static Code beforeWindows(Field time, Duration every, Duration offset) {
    return offset.isZero()
        ? Code.of(Late.class, "forWindows", time.reference(), Code.duration(every))
        : Code.of(
            Late.class,
            "forWindows",
            time.reference(),
            Code.duration(every),
            Code.duration(offset));
  }

  /** The column that tells the watermark, for rows that an earlier view put in windows. */
  static Field timeBeside(Scope scope, Location location, String step) {
    return scope.with(Field.Trait.EVENT_TIME).stream()
        .findFirst()
        .orElseThrow(
            () ->
                ProblemKind.LATE_ROWS
                    .at(
                        location,
                        "this "
                            + step
                            + " would lose rows that arrive after their window has closed")
                    .hint("add 'late: reject' or 'late: drop' to the view that has the 'window'")
                    .abandon());
  }

  static void screen(Flow flow, Code rule, Field time, Location location, String step) {
    flow.variable();
    flow.apply(location, "onTime", screening(flow, flow.scope(), rule, time, location, step));
  }

  /** The call that screens a table. Without {@code late} it is a problem, and lowering goes on. */
  static UnaryOperator<Code> screening(
      Flow flow, Scope scope, Code rule, Field time, Location location, String step) {
    At<ViewSpec.Late> late = flow.view().late();
    if (late == null) {
      flow.problems()
          .add(
              ProblemKind.LATE_ROWS
                  .at(
                      location,
                      "this "
                          + step
                          + " would lose rows that arrive late, and '"
                          + flow.view().name()
                          + "' does not say what becomes of them")
                  .hint(
                      "add 'late: reject' to the view to send them to 'rejects', or 'late: drop' to count and drop them"));
      return UnaryOperator.identity();
    }
    if (flow.is(LoweredRelation.Flag.BROKEN)) {
      // What stands in for a broken source has no watermark.
      return UnaryOperator.identity();
    }
    flow.reads(time.origins());
    boolean rejects = late.value() == ViewSpec.Late.REJECT;
    if (rejects) {
      flow.set(LoweredRelation.Flag.REJECTS);
      flow.readsAll(scope.fields());
    }
    Code screen = flow.screen();
    boolean keepsChanges =
        rejects && flow.context().plan(scope.table()).filter(PlannedTable::isUpdating).isPresent();
    return table ->
        screen.call(
            keepsChanges ? "rejectLateChanges" : rejects ? "rejectLate" : "dropLate", table, rule);
  }
}
