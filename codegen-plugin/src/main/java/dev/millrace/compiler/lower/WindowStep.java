package dev.millrace.compiler.lower;

import static java.util.stream.Collectors.joining;

import dev.millrace.compiler.code.Code;
import dev.millrace.compiler.expression.Field;
import dev.millrace.compiler.expression.Field.Trait;
import dev.millrace.compiler.problem.Abandoned;
import dev.millrace.compiler.problem.Location;
import dev.millrace.compiler.problem.ProblemKind;
import dev.millrace.compiler.spec.Text;
import dev.millrace.compiler.spec.WindowSpec;
import dev.millrace.compiler.sql.PlannedTable;
import dev.millrace.compiler.sql.SqlNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.flink.table.api.Table;

/**
 * The {@code window} key, which tags each row with its windows. The Table API's own windows plan an
 * older and slower operator, so this step is SQL.
 */
final class WindowStep {
  static final List<String> BOUNDS = List.of("window_start", "window_end");
  static final String TIME = "window_time";

  private static final List<String> MADE = List.of("window_start", "window_end", TIME);

  private WindowStep() {}

  /**
   * Adds the windows.
   *
   * @param sessionKeys the columns that each have their own sessions
   * @param closes whether a later key of the view waits for each window to close
   */
  static void apply(Flow flow, WindowSpec window, List<Field> sessionKeys, boolean closes) {
    Location location = window.location();
    Field time = timeOf(flow, window);
    flow.reads(time.origins());
    boolean session = window.type() == WindowSpec.Type.SESSION;
    if (session) {
      requireOnlyAppends(flow, flow.scope().table(), location);
    }
    boolean late = Lateness.threatens(flow, time);
    if (late && (closes || session || flow.view().late() != null)) {
      // A row behind the watermark might belong to a session that has been emitted.
      Code rule =
          session
              ? Lateness.behindWatermark(time)
              : Lateness.beforeWindows(time, window.every(), window.offset());
      Lateness.screen(flow, rule, time, location, "window");
      late = false;
    }
    if (!time.is(Trait.EVENT_TIME) && flow.scope().typeOf(time).isNullable()) {
      // Flink drops a row that has no time, and says nothing.
      Code screen = flow.screen();
      flow.variable();
      flow.apply(location, "timed", table -> screen.call("requireTime", table, time.reference()));
    }
    boolean isProcessingTime = TimeColumns.isProcessingTime(flow.scope(), time);
    String on = makeRoom(flow, time, location);
    List<Field> fields = new ArrayList<>(flow.scope().fields());
    for (String bound : BOUNDS) {
      Field field = Field.made(bound, time.origins(), Trait.WINDOW_BOUND);
      fields.add(late ? field : field.with(Trait.PUNCTUAL));
    }
    Field end = Field.made(TIME, time.origins(), Trait.HIDDEN);
    end = isProcessingTime ? end : end.with(Trait.EVENT_TIME);
    fields.add(late ? end : end.with(Trait.PUNCTUAL));
    String keys = SqlNames.list(sessionKeys.stream().map(Field::physical));
    String sql =
        session && !flow.isStreaming()
            ? sessionsInBatch(window, SqlNames.quote(on), keys)
            : tableFunction(window, SqlNames.quote(on), keys);
    flow.sql(location, "windowed", sql, Map.of(), fields);
  }

  /** Flink's sessions never shrink or split when a row is taken back. */
  static void requireOnlyAppends(Flow flow, Table rows, Location location) {
    if (flow.isStreaming()
        && flow.context().plan(rows).filter(PlannedTable::isUpdating).isPresent()) {
      throw ProblemKind.NOT_IN_THIS_MODE
          .at(location, "a session cannot give back a row, and its input is updated")
          .hint("make sessions of rows that only append, or use 'mode: batch' if the sources end")
          .abandon();
    }
  }

  private static Field timeOf(Flow flow, WindowSpec window) {
    Text on = window.on();
    Field time =
        on != null
            ? flow.scope().column(on)
            : TimeColumns.only(flow.scope())
                .orElseThrow(
                    () ->
                        flow.is(LoweredRelation.Flag.BROKEN)
                            ? Abandoned.quietly()
                            : ProblemKind.MISSING_KEY
                                .at(
                                    window.location(),
                                    "this window needs 'on', since its input does not have exactly one event time")
                                .abandon());
    TimeColumns.require(flow, time, on != null ? on.location() : window.location(), "a window");
    return time;
  }

  /** Moves the columns of an earlier window out of the way, and returns the time column's name. */
  private static String makeRoom(Flow flow, Field time, Location location) {
    List<String> earlier =
        flow.scope().table().getResolvedSchema().getColumnNames().stream()
            .filter(MADE::contains)
            .toList();
    if (!earlier.isEmpty()) {
      List<Code> renames =
          earlier.stream().map(name -> Code.expressions("$", name).call("as", "$" + name)).toList();
      flow.apply(
          location,
          "renamed",
          table -> table.call("renameColumns", renames),
          flow.scope().fields().stream().filter(field -> !MADE.contains(field.name())).toList());
    } else {
      flow.show(
          flow.scope().fields().stream().filter(field -> !MADE.contains(field.name())).toList());
    }
    return earlier.contains(time.physical()) ? "$" + time.physical() : time.physical();
  }

  private static String tableFunction(WindowSpec window, String time, String sessionKeys) {
    List<Duration> spans = new ArrayList<>();
    if (window.type() == WindowSpec.Type.HOP || window.type() == WindowSpec.Type.CUMULATE) {
      spans.add(window.every());
    }
    spans.add(window.size());
    if (!window.offset().isZero()) {
      spans.add(window.offset());
    }
    return "SELECT * FROM TABLE(\n  %s(TABLE %s%s, DESCRIPTOR(%s), %s))"
        .formatted(
            window.type(),
            Flow.INPUT,
            sessionKeys.isEmpty() ? "" : " PARTITION BY (" + sessionKeys + ")",
            time,
            spans.stream().map(SqlNames::interval).collect(joining(", ")));
  }

  /**
   * Flink has no sessions in batch mode. One starts at each row that is more than the gap after the
   * last. Its LAG takes no instants.
   */
  private static String sessionsInBatch(WindowSpec window, String time, String keys) {
    return """
        SELECT *,
          CAST(MIN(%1$s) OVER session_rows AS TIMESTAMP(3)) AS window_start,
          CAST(MAX(%1$s) OVER session_rows + %2$s AS TIMESTAMP(3)) AS window_end,
          MAX(%1$s) OVER session_rows + %2$s - INTERVAL '0.001' SECOND AS window_time
        FROM (
          SELECT *, SUM(`$opens`) OVER (%3$sORDER BY %1$s) AS `$session`
          FROM (
            SELECT *,
              CASE WHEN %1$s <= MAX(%1$s) OVER (%3$sORDER BY %1$s ROWS BETWEEN 1 PRECEDING AND 1 PRECEDING) + %2$s
                THEN 0 ELSE 1 END AS `$opens`
            FROM %5$s))
        WINDOW session_rows AS (PARTITION BY %4$s`$session`)"""
        .formatted(
            time,
            SqlNames.interval(window.size()),
            keys.isEmpty() ? "" : "PARTITION BY " + keys + " ",
            keys.isEmpty() ? "" : keys + ", ",
            Flow.INPUT);
  }
}
