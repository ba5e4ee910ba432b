package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The {@code window} key. Its spans are in seconds, and a session's size is its gap. */
record Window(String type, int size, int every, int offset) {
  static Window draw(Dice dice, boolean maySession) {
    int every = dice.pick(List.of(5, 7, 10, 20, 30));
    int offset = dice.chance(40) ? dice.between(1, every - 1) : 0;
    String type = dice.oneOf("tumble", "hop", "cumulate", maySession ? "session" : "tumble");
    return switch (type) {
      case "tumble" -> new Window(type, every, every, offset);
      case "session" -> new Window(type, dice.between(2, 12), 0, 0);
      default -> new Window(type, every * dice.between(2, 3), every, offset);
    };
  }

  /** Gives each row once for each of its windows. */
  void tag(Draft view) {
    List<Column> added = open(view, List.of());
    view.show(Stream.concat(view.columns().stream(), added.stream()).toList());
  }

  void aggregate(Draft view) {
    aggregate(view, Aggregates.keys(view, 0, 2));
  }

  void aggregate(Draft view, Items keys) {
    Aggregates.group(view, open(view, keys.values()), keys);
  }

  /** Returns the columns that the window adds. */
  private List<Column> open(Draft view, List<Term> sessionKeys) {
    Column time = view.time().orElseThrow();
    view.set("window", yaml(time));
    boolean isSession = type.equals("session");
    view.awaits(
        time,
        isSession
            ? time.sql()
            : "%s + INTERVAL %d SECOND - INTERVAL 1 MILLISECOND"
                .formatted(floor(time, every), every));
    List<Column> kept = view.columns().stream().filter(some -> !some.isWindowBound()).toList();
    String input =
        kept.stream()
            .map(Column::sql)
            .collect(joining(", ", "SELECT ", " FROM (" + view.sql() + ")"));
    view.query(
        "SELECT *, window_end - INTERVAL 1 MILLISECOND AS window_time FROM (%s)"
            .formatted(isSession ? sessions(input, time, sessionKeys) : windows(input, time)));
    view.show(kept);
    view.stopClocks();
    List<Column> added = new ArrayList<>();
    added.add(Column.of("window_start", Type.TIMESTAMP));
    added.add(Column.of("window_end", Type.TIMESTAMP));
    if (view.dice.chance(50)) {
      added.add(Column.of("window_time", time.type()).with(Column.Clock.PUNCTUAL));
    }
    return added;
  }

  private String yaml(Column time) {
    return "{type: %s, on: %s, %s: %ds%s%s}"
        .formatted(
            type,
            time.term().spec(),
            type.equals("session") ? "gap" : "size",
            size,
            every > 0 && every < size ? ", every: " + every + "s" : "",
            offset > 0 ? ", offset: " + offset + "s" : "");
  }

  private String windows(String input, Column time) {
    String steps = "to_seconds(step * " + every + ")";
    boolean hops = type.equals("hop");
    String start = hops ? floor(time, every) + " - " + steps : floor(time, size);
    return """
    SELECT * EXCLUDE (step), %s AS window_start, window_start + to_seconds(%s) AS window_end \
    FROM (%s), range(%d) steps(step) WHERE window_end > %s\
    """
        .formatted(start, hops ? size : "(step + 1) * " + every, input, size / every, time.sql());
  }

  /** A session starts at the last time, up to a row's own, that no other is just before. */
  private String sessions(String input, Column time, List<Term> keys) {
    String per = keys.stream().map(key -> key.sql() + ", ").collect(joining());
    return """
    SELECT *, max(%2$s) OVER (PARTITION BY %3$swindow_start) + INTERVAL %4$d SECOND AS window_end \
    FROM (SELECT *, max(CASE WHEN near = 0 THEN %2$s END) \
    OVER (PARTITION BY %3$strue ORDER BY %2$s) AS window_start \
    FROM (SELECT *, count(*) OVER (PARTITION BY %3$strue ORDER BY %2$s RANGE BETWEEN \
    INTERVAL %4$d SECOND PRECEDING AND INTERVAL 1 MILLISECOND PRECEDING) AS near FROM (%1$s)))\
    """
        .formatted(input, time.sql(), per, size);
  }

  private String floor(Column time, int span) {
    return "time_bucket(INTERVAL %d SECOND, %s, TIMESTAMP '1970-01-01' + INTERVAL %d SECOND)"
        .formatted(span, time.sql(), offset);
  }
}
