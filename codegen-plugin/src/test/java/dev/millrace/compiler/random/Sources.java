package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Draws sources and their files. All have the same columns, so that joins meet clashing names. */
final class Sources {
  private record Field(String name, Type type, String declared) {}

  private static final int DELAY_SECONDS = 6;

  private final Catalog catalog;
  private final Dice dice;
  private final ZoneId zone;
  private final List<Field> all;
  private final Map<String, String> files = new TreeMap<>();

  /** In any zone but UTC, the times of rows are instants. */
  Sources(Catalog catalog, ZoneId zone) {
    this.catalog = catalog;
    this.dice = catalog.dice;
    this.zone = zone;
    this.all =
        List.of(
            new Field("id", Type.WHOLE, "INT"),
            new Field("k", Type.WHOLE, "INT"),
            zone.getId().equals("UTC")
                ? new Field("ts", Type.TIMESTAMP, "TIMESTAMP(3)")
                : new Field("ts", Type.INSTANT, "TIMESTAMP_LTZ(3)"),
            new Field("n", Type.WHOLE, "BIGINT"),
            new Field("price", Type.DECIMAL, "DECIMAL(6, 2)"),
            new Field("tag", Type.TEXT, "STRING"),
            new Field("ok", Type.BOOLEAN, "BOOLEAN"),
            new Field("due", Type.DATE, "DATE"),
            new Field("nums", Type.ARRAY, "ARRAY<INT>"));
  }

  Map<String, String> files() {
    return files;
  }

  /** Rows that are out of order, but by no more than the watermark allows. */
  Relation events(String name, boolean hasTies) {
    List<Map<String, Object>> rows = rows(arriving(times(hasTies), 0));
    Draft source = appended(name, rows, all, Column.Clock.PUNCTUAL);
    if (hasTies && dice.chance(50)) {
      source.check(Term.condition("#0 OR id % 3 > 0", source.terms().condition()));
    }
    return define(name, source);
  }

  /** Rows of which some are late. */
  Relation lateEvents(String name) {
    List<Integer> times = arriving(times(false), 25);
    List<String> arrivals = new ArrayList<>();
    int latest = -1000;
    for (int time : times) {
      arrivals.add(
          "(TIMESTAMP '%s', TIMESTAMP '%s' - INTERVAL 1 MILLISECOND)"
              .formatted(Type.time(time), Type.time(latest - DELAY_SECONDS)));
      latest = Math.max(latest, time);
    }
    catalog.oracle.define(
        "arrivals", "FROM (VALUES %s) met(arrived, mark)".formatted(String.join(", ", arrivals)));
    return define(name, appended(name, rows(times), all, Column.Clock.TARDY));
  }

  /** A few rows without an event time or an array. */
  Relation facts(String name) {
    List<Map<String, Object>> rows = rows(times(true).subList(0, dice.between(3, 9)));
    return define(name, appended(name, rows, all.subList(0, 8), Column.Clock.NONE));
  }

  /** The versions of each {@code k}. */
  Relation versions(String name) {
    List<Map<String, Object>> rows = rows(arriving(times(false), 0));
    rows.removeIf(row -> row.get("k") == null);
    Draft source = appended(name, rows, all.subList(0, 6), Column.Clock.PUNCTUAL);
    source.set("primary-key", "[k]");
    return define(name, source);
  }

  /**
   * Inserts, updates and deletes, as Debezium writes them.
   *
   * @param hasStrays whether some deletes are of rows, and of a {@code k}, that never were. Only
   *     then has the source an event time.
   */
  Relation changes(String name, boolean hasStrays) {
    List<Map<String, Object>> live = new ArrayList<>();
    List<String> lines = new ArrayList<>();
    for (int id = 1; id <= 60; id++) {
      Map<String, Object> before = null;
      Map<String, Object> after = row(id, dice.between(0, 120));
      if (hasStrays && dice.chance(15)) {
        before = after;
        before.put("k", dice.between(100, 102));
        after = null;
      } else if (!live.isEmpty() && dice.chance(50)) {
        before = live.remove(dice.between(0, live.size() - 1));
        after = dice.chance(40) ? null : updated(before, after);
      }
      if (after != null) {
        live.add(after);
      }
      lines.add(
          "{\"op\": \"%s\", \"before\": %s, \"after\": %s}"
              .formatted(
                  before == null ? "c" : after == null ? "d" : "u", json(before), json(after)));
    }
    Draft source =
        source(
            name,
            "debezium-json",
            lines,
            live,
            all,
            hasStrays ? Column.Clock.PUNCTUAL : Column.Clock.NONE);
    if (hasStrays) {
      // So long that no change is late.
      source.set("watermark", "{on: ts, delay: 5 min}");
    }
    if (dice.chance(50)) {
      source.set("primary-key", "[id]");
    }
    return define(name, source);
  }

  private Map<String, Object> updated(Map<String, Object> before, Map<String, Object> values) {
    Map<String, Object> after = new LinkedHashMap<>(before);
    dice.some(all.subList(1, all.size()), 1, 4)
        .forEach(field -> after.put(field.name(), values.get(field.name())));
    return after;
  }

  private List<Integer> times(boolean hasTies) {
    List<Integer> times = new ArrayList<>();
    for (int time = dice.between(0, 5); time < 110; time += dice.between(hasTies ? 0 : 1, 7)) {
      times.add(time);
    }
    return times;
  }

  /** Holds each time back by up to the watermark's delay, and some of them for much longer. */
  private List<Integer> arriving(List<Integer> times, int percentLate) {
    Map<Integer, List<Integer>> byArrival = new TreeMap<>();
    for (int time : times) {
      int delay = dice.between(0, dice.chance(percentLate) ? 50 : DELAY_SECONDS);
      byArrival.computeIfAbsent(time + delay, unused -> new ArrayList<>()).add(0, time);
    }
    return byArrival.values().stream().flatMap(List::stream).toList();
  }

  private List<Map<String, Object>> rows(List<Integer> times) {
    List<Map<String, Object>> rows = new ArrayList<>();
    times.forEach(time -> rows.add(row(rows.size() + 1, time)));
    return rows;
  }

  private Map<String, Object> row(int id, int time) {
    Map<String, Object> row = new LinkedHashMap<>();
    all.forEach(field -> row.put(field.name(), dice.chance(18) ? null : field.type().draw(dice)));
    row.put("id", id);
    row.put("k", dice.chance(12) ? null : dice.between(1, 5));
    row.put("ts", Type.time(time));
    return row;
  }

  private Draft appended(
      String name, List<Map<String, Object>> rows, List<Field> fields, Column.Clock clock) {
    return source(name, "json", rows.stream().map(this::json).toList(), rows, fields, clock);
  }

  private Draft source(
      String name,
      String format,
      List<String> lines,
      List<Map<String, Object>> finalRows,
      List<Field> fields,
      Column.Clock clock) {
    files.put(name + ".json", String.join("\n", lines) + "\n");
    Draft source = new Draft(catalog);
    source.set("connector", "filesystem");
    source.set("format", format);
    source.set("options", "{path: \"${data}/" + name + ".json\"}");
    source.set(
        "columns",
        fields.stream()
            .map(field -> field.name() + ": " + Draft.quoted(field.declared()))
            .collect(joining(", ", "{", "}")));
    if (clock != Column.Clock.NONE) {
      source.set("watermark", "{on: ts, delay: " + DELAY_SECONDS + "s}");
    }
    catalog.oracle.define(
        name + "_file",
        "FROM (VALUES %s) file(%s)"
            .formatted(
                finalRows.stream().map(row -> values(row, fields)).collect(joining(", ")),
                fields.stream().map(Field::name).collect(joining(", "))));
    source.query("SELECT * FROM " + name + "_file");
    source.show(
        fields.stream()
            .map(field -> Column.of(field.name(), field.type()))
            .map(column -> column.name().equals("ts") ? column.with(clock) : column)
            .toList());
    return source;
  }

  private Relation define(String name, Draft source) {
    catalog.oracle.define(name, source.sql());
    return source.named(name);
  }

  private static String values(Map<String, Object> row, List<Field> fields) {
    return fields.stream()
        .map(
            field -> {
              Object value = row.get(field.name());
              return "CAST(%s AS %s)"
                  .formatted(
                      value == null ? "NULL" : field.type().literal(value).sql(), field.type().sql);
            })
        .collect(joining(", ", "(", ")"));
  }

  private String json(Map<String, Object> row) {
    return row == null
        ? "null"
        : all.stream()
            .map(
                field ->
                    Draft.quoted(field.name()) + ": " + json(field.type(), row.get(field.name())))
            .collect(joining(", ", "{", "}"));
  }

  private String json(Type type, Object value) {
    return value instanceof String text
        ? Draft.quoted(type == Type.INSTANT ? Type.inUtc(text, zone) : text)
        : String.valueOf(value);
  }
}
