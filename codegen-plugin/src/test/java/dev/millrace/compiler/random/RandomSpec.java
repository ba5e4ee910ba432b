package dev.millrace.compiler.random;

import static java.util.stream.Collectors.joining;

import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A drawn spec with its tables, and what DuckDB says that it must give.
 *
 * @param sinks the relations that are printed
 * @param answers DuckDB's rows for each relation
 * @param losses the rows that each relation rejects or drops, as lines of {@link #expected}
 */
public record RandomSpec(
    long seed,
    ZoneId zone,
    Map<String, String> tables,
    List<Relation> sinks,
    Map<String, List<String>> answers,
    Map<String, List<String>> losses) {

  /** Of a rejected row, the tests compare the relation and the column {@code id}. */
  private static final String REJECTED =
      """
        rejected:
          from: rejects
          select: [relation, id: "REGEXP_EXTRACT(record, '[\\".]id\\":([-0-9]+|null)', 1)"]
      """;

  /** Over tables that end, and whose rows are never late. It holds in both modes. */
  public static RandomSpec overTables(long seed, int views) {
    return draw(
        seed,
        views,
        (catalog, sources) -> {
          catalog.offer(sources.events("tied", true));
          catalog.offer(sources.events("events", false));
          catalog.offer(sources.facts("facts"));
          return new Views(catalog, sources.versions("versions"))::draw;
        });
  }

  /** Over streams with late rows and with retractions, some of rows that never were. */
  public static RandomSpec overStreams(long seed, int views) {
    return draw(
        seed,
        views,
        (catalog, sources) -> {
          Relation changes = sources.changes("changes", false);
          Relation strays = sources.changes("strays", true);
          Relation tardy = sources.lateEvents("tardy");
          // A relation that is offered twice is read twice as often.
          Stream.of(
                  changes,
                  changes,
                  tardy,
                  tardy,
                  tardy,
                  sources.events("events", false),
                  sources.facts("facts"))
              .forEach(catalog::offer);
          Views drawn = new Views(catalog, sources.versions("versions"));
          return () -> {
            if (catalog.dice.chance(15)) {
              drawn.drawPerKey(strays, changes);
            } else {
              drawn.draw();
            }
          };
        });
  }

  private static RandomSpec draw(
      long seed, int count, BiFunction<Catalog, Sources, Runnable> start) {
    try (Oracle oracle = new Oracle()) {
      Catalog catalog = new Catalog(new Dice(seed), oracle);
      ZoneId zone =
          ZoneId.of(seed % 2 == 1 ? "UTC" : catalog.dice.oneOf("Asia/Kolkata", "America/New_York"));
      Sources sources = new Sources(catalog, zone);
      Runnable addView = start.apply(catalog, sources);
      List<Relation> views = catalog.views();
      while (views.size() < count) {
        addView.run();
      }
      // A view without a sink is narrowed to the columns that its readers need.
      List<Relation> sinks =
          views.stream()
              .filter(
                  view ->
                      catalog.dice.chance(40)
                          || views.stream().noneMatch(other -> other.inputs().contains(view)))
              .toList();
      Map<String, List<String>> answers = new HashMap<>();
      Map<String, List<String>> losses = new HashMap<>();
      for (Relation relation : lineage(sinks)) {
        String name = relation.name();
        answers.put(
            name, oracle.rows("FROM " + name).stream().map(row -> name + "> " + row).toList());
        losses.put(name, losses(relation, oracle));
      }
      return new RandomSpec(seed, zone, sources.files(), sinks, answers, losses);
    }
  }

  private static List<String> losses(Relation relation, Oracle oracle) {
    int dropped = relation.dropped().stream().mapToInt(oracle::count).sum();
    return Stream.concat(
            relation.rejected().stream()
                .flatMap(query -> oracle.rows(query).stream())
                .map(id -> "rejected> " + List.of(relation.name(), id.get(0))),
            Stream.of(relation.name() + ": " + dropped + " dropped as late")
                .filter(unused -> dropped > 0))
        .toList();
  }

  /** The project's files, with one more top-level key in the spec. */
  public Map<String, String> files(String setting) {
    Map<String, String> files = new TreeMap<>(tables);
    files.put("job.yaml", yaml() + setting + "\n");
    return files;
  }

  /** The final rows of the sinks, the rejected rows, and the counts of dropped ones. */
  public List<String> expected() {
    return Stream.concat(
            sinks.stream().flatMap(sink -> answers.get(sink.name()).stream()),
            lineage(sinks).stream().flatMap(relation -> losses.get(relation.name()).stream()))
        .toList();
  }

  private String yaml() {
    return "millrace: 1\ntime-zone: "
        + zone
        + "\nparams:\n  data: {type: STRING, default: .}\nsources:\n"
        + section(relation -> relation.inputs().isEmpty())
        + "views:\n"
        + section(relation -> !relation.inputs().isEmpty())
        + REJECTED
        + Stream.concat(sinks.stream().map(Relation::name), Stream.of("rejected"))
            .map("  %1$s: {from: %1$s, connector: print}\n"::formatted)
            .collect(joining("", "sinks:\n", ""));
  }

  private String section(Predicate<Relation> belongs) {
    return lineage(sinks).stream()
        .filter(belongs)
        .map(relation -> "  " + relation.name() + ":\n" + relation.yaml())
        .collect(joining());
  }

  private static List<Relation> lineage(List<Relation> sinks) {
    return sinks.stream().flatMap(Relation::lineage).distinct().toList();
  }

  /** All that is needed to follow a failure up. */
  @Override
  public String toString() {
    return "seed %d\n-- job.yaml --\n%s%s-- DuckDB --\n%s"
        .formatted(
            seed,
            yaml(),
            tables.entrySet().stream()
                .map(table -> "-- " + table.getKey() + " --\n" + table.getValue())
                .collect(joining()),
            lineage(sinks).stream()
                .map(relation -> relation.name() + ": " + relation.sql() + "\n")
                .collect(joining()));
  }
}
